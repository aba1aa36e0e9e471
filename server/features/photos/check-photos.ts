import { and, eq, isNull, notExists, sql } from 'drizzle-orm';
import type { Fault } from '../../core/log/check-chain.ts';
import { log } from '../../core/log/tables.ts';
import type { SiteRow } from '../../core/sites/tables.ts';
import type { Db } from '../../platform/database.ts';
import { photos } from './tables.ts';

const LOGGED_SHA256 = sql<string>`${log.data}::json->>'sha256'`;

/** Compares photos with the events that stored them. The database hashes them, so none is loaded. */
export async function checkPhotos(db: Db, site: SiteRow): Promise<Fault[]> {
  const stored = and(eq(log.siteId, site.id), eq(log.type, 'photo.stored'), isNull(log.outcome));
  const samePhoto = and(eq(photos.siteId, site.id), eq(photos.sha256, LOGGED_SHA256));
  const changed = await db
    .select({ seq: log.seq, sha256: LOGGED_SHA256 })
    .from(log)
    .leftJoin(photos, samePhoto)
    .where(
      and(stored, sql`encode(sha256(${photos.jpeg}), 'hex') is distinct from ${LOGGED_SHA256}`),
    )
    .orderBy(log.seq)
    .limit(1);
  // An answer can name a photo that has not arrived, and would show one put in its place.
  const itsEvent = and(stored, eq(photos.sha256, LOGGED_SHA256));
  const added = await db
    .select({ sha256: photos.sha256 })
    .from(photos)
    .where(
      and(
        eq(photos.siteId, site.id),
        notExists(db.select({ seq: log.seq }).from(log).where(itsEvent)),
      ),
    )
    .limit(1);
  return [
    ...changed.map(({ seq, sha256 }) => ({
      seq,
      what: `stored photo ${sha256}, which is missing or altered`,
    })),
    ...added.map(({ sha256 }) => ({
      seq: site.headSeq,
      what: `ends a log that never stored photo ${sha256}`,
    })),
  ];
}
