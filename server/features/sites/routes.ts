import { Problem } from '../../../shared/api/problems.ts';
import { changesBetween } from '../../../shared/log/changes.ts';
import {
  DEFAULT_IDLE_MINUTES,
  hideSite,
  type SiteSettings,
  updateSite,
} from '../../../shared/sites/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { toSite } from '../../core/sites/site.ts';
import { sites } from '../../core/sites/tables.ts';

function withDefaults(settings: SiteSettings): SiteSettings {
  return { idleMinutes: DEFAULT_IDLE_MINUTES, ...settings };
}

export const siteRoutes: Route[] = [
  route(updateSite, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, async (write) => {
      const settings = { ...body, hidden: write.site.settings.hidden };
      const changes = changesBetween(withDefaults(write.site.settings), withDefaults(settings));
      write.append({ type: 'site.updated', data: { ...body, changes } });
      await write.update(sites, write.site, { settings });
      return toSite({ ...write.site, settings });
    }),
  ),

  route(hideSite, ({ deps, caller, params, body: { hidden } }) =>
    writeSite(deps, params.siteId, caller, async ({ site, append, update }) => {
      // A real plant's findings must never drop out of sight.
      if (!site.sample) throw new Problem('forbidden', 'Only a sample site can be hidden.');
      if (hidden === Boolean(site.settings.hidden)) return {};
      append({ type: hidden ? 'site.hidden' : 'site.shown' });
      await update(sites, site, { settings: { ...site.settings, hidden: hidden || undefined } });
      return {};
    }),
  ),
];
