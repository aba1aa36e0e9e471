// A tablet sends a photo after the request that names it. One that no request names is a sign of a fault.
import { eq } from 'drizzle-orm';
import { DAY_MS } from '../../../shared/time.ts';
import type { Db } from '../../platform/database.ts';
import { attempts } from '../../platform/tables.ts';

/** As long as a tablet keeps its work. */
const EXPECTED_MS = 35 * DAY_MS;
/** More than a batch of real requests names. */
const MOST_IN_A_CALL = 10_000;

/** Every kind has its photos in a field such as `photo`, `photos` or `partPhoto`. */
const PHOTO_FIELD = /[Pp]hotos?":(\[[^\]]*|"[^"]*)/g;
const HASH = /[0-9a-f]{64}/g;

const keyOf = (siteId: string, sha256: string): string => `photo:${siteId}:${sha256}`;

export function photosNamedIn(requestText: string): string[] {
  if (!requestText.includes('hoto')) return [];
  return [...requestText.matchAll(PHOTO_FIELD)].flatMap(([field]) => field.match(HASH) ?? []);
}

/** Noted beside the other shared limits, since the photo may go to another server process. */
export async function expectPhotos(db: Db, siteId: string, hashes: string[]): Promise<void> {
  if (hashes.length === 0) return;
  const expire = new Date(Date.now() + EXPECTED_MS);
  // In order, so that two calls that name the same photos cannot deadlock.
  const rows = [...new Set(hashes)]
    .slice(0, MOST_IN_A_CALL)
    .sort()
    .map((sha256) => ({ key: keyOf(siteId, sha256), points: 0, expire }));
  await db.insert(attempts).values(rows).onConflictDoNothing();
}

export async function isExpected(db: Db, siteId: string, sha256: string): Promise<boolean> {
  return (await db.$count(attempts, eq(attempts.key, keyOf(siteId, sha256)))) > 0;
}
