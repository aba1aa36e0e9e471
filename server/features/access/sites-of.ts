import { eq } from 'drizzle-orm';
import type { Session } from '../../../shared/access/api.ts';
import { toSite } from '../../core/sites/site.ts';
import { sites } from '../../core/sites/tables.ts';
import type { Db } from '../../platform/database.ts';
import { memberships } from './tables.ts';

/** The sites at which someone has a role: the oldest first, and samples last. */
export async function sitesOf(db: Db, userId: string): Promise<Omit<Session, 'user'>> {
  const rows = await db
    .select({ site: sites, role: memberships.role })
    .from(memberships)
    .innerJoin(sites, eq(sites.id, memberships.siteId))
    .where(eq(memberships.userId, userId))
    .orderBy(sites.sample, sites.createdAtMs, sites.id);
  const all = rows.map(({ site, role }) => ({ ...toSite(site), role }));
  return {
    sites: all.filter((site) => !site.hidden),
    hiddenSites: all.filter((site) => site.hidden && site.role === 'admin'),
  };
}
