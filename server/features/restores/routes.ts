import {
  closeRecovery,
  getRecovery,
  listNeeds,
  refuseNeeds,
} from '../../../shared/restores/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { refuse } from './consent.ts';
import { needsOfSite } from './needs.ts';
import { readRecovery } from './recovery.ts';

export const restoreRoutes: Route[] = [
  route(getRecovery, ({ deps, params }) => readRecovery(deps.db, params.siteId, deps.now())),

  route(closeRecovery, ({ deps, caller, params }) =>
    writeSite(deps, params.siteId, caller, async ({ tx, site, nowMs, append }) => {
      const { recovered, rejected, missing, tablets } = found(
        (await readRecovery(tx, site.id, nowMs)) ?? undefined,
      );
      const unreported = tablets.filter(({ reported }) => !reported).map(({ name }) => name);
      append({ type: 'site.recovered', data: { recovered, rejected, missing, unreported } });
      return {};
    }),
  ),

  route(listNeeds, ({ deps, params }) => needsOfSite(deps.db, params.siteId)),

  route(refuseNeeds, async ({ deps, caller, params, body }) => {
    await writeSite(deps, params.siteId, caller, (write) => refuse(write, body.keys));
    return {};
  }),
];
