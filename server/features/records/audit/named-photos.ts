import { and, eq, gt, inArray, lte, sql } from 'drizzle-orm';
import { Problem } from '../../../../shared/api/problems.ts';
import { MAX_AUDIT_PHOTO_MEGABYTES, MAX_AUDIT_PHOTOS } from '../../../../shared/records/api.ts';
import { log } from '../../../core/log/tables.ts';
import { photos } from '../../photos/tables.ts';
import type { Scope } from '../scope.ts';
import type { Stretch } from '../stretch.ts';

/** The hashes of the photos that a stretch's requests name, whenever those arrived. */
export async function namedPhotos({ db, site }: Scope, stretch: Stretch): Promise<string[]> {
  // Read as text, since a rejected request need not be JSON that PostgreSQL can parse.
  const named = db
    .select({ sha256: sql`(regexp_matches(${log.request}, '"([0-9a-f]{64})"', 'g'))[1]` })
    .from(log)
    .where(
      and(
        eq(log.siteId, site.id),
        gt(log.seq, stretch.afterSeq),
        lte(log.seq, stretch.throughSeq),
        sql`${log.request} ~ '[Pp]hotos?":'`,
      ),
    );
  const held = await db
    .select({ sha256: photos.sha256, bytes: sql<number>`octet_length(${photos.jpeg})` })
    .from(photos)
    .where(and(eq(photos.siteId, site.id), inArray(photos.sha256, named)))
    .orderBy(photos.sha256)
    .limit(MAX_AUDIT_PHOTOS + 1);
  const megabytes = held.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6;
  if (held.length > MAX_AUDIT_PHOTOS || megabytes > MAX_AUDIT_PHOTO_MEGABYTES) {
    throw new Problem(
      'too_large',
      `A download holds ${MAX_AUDIT_PHOTOS} photos and ${MAX_AUDIT_PHOTO_MEGABYTES} MB of them at most. Choose a shorter period, or leave them out.`,
    );
  }
  return held.map(({ sha256 }) => sha256);
}
