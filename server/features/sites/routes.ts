import { eq } from 'drizzle-orm';
import { updateSite } from '../../../shared/sites/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { toSite } from '../../core/sites/site.ts';
import { sites } from '../../core/sites/tables.ts';

export const siteRoutes: Route[] = [
  route(updateSite, ({ deps, caller, params, body: settings }) =>
    writeSite(deps, params.siteId, caller, async (write) => {
      const seq = write.append({ type: 'site.updated', data: settings });
      await write.tx.update(sites).set({ settings, seq }).where(eq(sites.id, params.siteId));
      return toSite({ ...write.site, settings });
    }),
  ),
];
