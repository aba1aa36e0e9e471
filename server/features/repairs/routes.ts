import { listFindings } from '../../../shared/findings/api.ts';
import { getCmms, getDelivery } from '../../../shared/repairs/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { inSnapshot } from '../../platform/database.ts';
import { matching } from '../findings/matching.ts';
import { readFinding } from '../findings/store.ts';
import { cmmsChannels, deliveryOf } from './cmms.ts';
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
    inSnapshot(deps.db, async (db) =>
      deliveryOf(db, siteId, found(await readFinding(db, siteId, findingId)).id),
    ),
  ),
];
