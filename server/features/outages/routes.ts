import { endOutage, listOutages, startOutage } from '../../../shared/outages/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { outagesBetween, putBackInService, takeOutOfService } from './outages.ts';

export const outageRoutes: Route[] = [
  route(listOutages, ({ deps, params }) =>
    outagesBetween(deps.db, params.siteId, deps.now(), deps.now()),
  ),

  route(startOutage, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, (write) => takeOutOfService(write, body)),
  ),

  route(endOutage, async ({ deps, caller, params }) => {
    await writeSite(deps, params.siteId, caller, (write) =>
      putBackInService(write, params.outageId),
    );
    return {};
  }),
];
