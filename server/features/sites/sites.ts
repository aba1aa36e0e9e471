import { and, eq, gt } from 'drizzle-orm';
import { toSite } from '../../core/sites/site.ts';
import { sites } from '../../core/sites/tables.ts';
import type { Feed } from '../../core/sync/feed.ts';

export const siteFeed: Feed<'site'> = async (db, { siteId, after }) => {
  const rows = await db
    .select()
    .from(sites)
    .where(and(eq(sites.id, siteId), gt(sites.seq, after)));
  return rows.map((row) => ({ type: 'site', key: row.id, seq: row.seq, row: toSite(row) }));
};
