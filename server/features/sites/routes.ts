import { changesBetween } from '../../../shared/log/changes.ts';
import { DEFAULT_IDLE_MINUTES, type SiteSettings, updateSite } from '../../../shared/sites/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { toSite } from '../../core/sites/site.ts';
import { sites } from '../../core/sites/tables.ts';

function withDefaults(settings: SiteSettings): SiteSettings {
  return { idleMinutes: DEFAULT_IDLE_MINUTES, ...settings };
}

export const siteRoutes: Route[] = [
  route(updateSite, ({ deps, caller, params, body: settings }) =>
    writeSite(deps, params.siteId, caller, async (write) => {
      const changes = changesBetween(withDefaults(write.site.settings), withDefaults(settings));
      write.append({ type: 'site.updated', data: { ...settings, changes } });
      await write.update(sites, write.site, { settings });
      return toSite({ ...write.site, settings });
    }),
  ),
];
