import { listFindings } from '../../../shared/findings/api.ts';
import {
  countOwned,
  type Delivery,
  getCmms,
  getDelivery,
  listDeliveries,
} from '../../../shared/repairs/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { inSnapshot } from '../../platform/database.ts';
import { matching } from '../findings/matching.ts';
import { readFinding } from '../findings/store.ts';
import { findings } from '../findings/tables.ts';
import { membersOf } from '../members/members.ts';
import { cmmsChannels, deliveriesOf } from './cmms.ts';
import { ownedBy } from './follow-owner.ts';
import { newestFirst, worstPage } from './list.ts';

export const repairRoutes: Route[] = [
  route(listFindings, ({ deps, params, query }) =>
    inSnapshot(deps.db, async (db) => {
      const pageOf = query.order === 'worst' ? worstPage : newestFirst;
      return pageOf(db, await matching(db, params.siteId, query), query);
    }),
  ),

  route(getCmms, async ({ deps, params }) => ({
    connected: (await cmmsChannels(deps.db, params.siteId)).length > 0,
  })),

  route(getDelivery, ({ deps, params: { siteId, findingId } }) =>
    inSnapshot(deps.db, async (db): Promise<Delivery> => {
      const { id } = found(await readFinding(db, siteId, findingId));
      return (await deliveriesOf(db, siteId, [id])).get(id) ?? { state: 'unsent' };
    }),
  ),

  route(listDeliveries, ({ deps, params: { siteId } }) =>
    inSnapshot(deps.db, async (db) => {
      const where = await matching(db, siteId, { status: 'open' });
      const open = await db.select({ id: findings.id }).from(findings).where(where);
      const deliveries = await deliveriesOf(
        db,
        siteId,
        open.map(({ id }) => id),
      );
      return [...deliveries].map(([findingId, delivery]) => ({ findingId, ...delivery }));
    }),
  ),

  route(countOwned, async ({ deps: { db }, params: { siteId, userId } }) => {
    const member = found((await membersOf(db, siteId)).find(({ id }) => id === userId));
    return { count: (await ownedBy(db, siteId, member)).length };
  }),
];
