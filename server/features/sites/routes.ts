import { changesBetween } from '../../../shared/log/changes.ts';
import { updateSite } from '../../../shared/sites/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { toSite } from '../../core/sites/site.ts';
import { sites } from '../../core/sites/tables.ts';

export const siteRoutes: Route[] = [
  route(updateSite, ({ deps, caller, params, body: settings }) =>
    writeSite(deps, params.siteId, caller, async (write) => {
      const changes = changesBetween(write.site.settings, settings);
      write.append({ type: 'site.updated', data: { ...settings, changes } });
      await write.update(sites, write.site, { settings });
      return toSite({ ...write.site, settings });
    }),
  ),
];
