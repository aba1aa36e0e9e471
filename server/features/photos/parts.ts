import { and, desc, eq, lt, max, notInArray, or, type SQL, sql } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import { MIN_PART_BYTES } from '../../../shared/photos/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { hasPhoto, storePhoto } from './photos.ts';
import { photoParts } from './tables.ts';

/** A tablet sends one photo at a time, so more than a few are ones that it has given up. */
export const UNFINISHED_PER_TABLET = 8;
export const KEEP_PARTS_MS = 7 * DAY_MS;

export interface Part {
  sha256: string;
  offset: number;
  total: number;
  bytes: Uint8Array<ArrayBuffer>;
}

function ofTablet({ site, actor }: SiteWrite): SQL | undefined {
  return and(eq(photoParts.siteId, site.id), eq(photoParts.deviceId, actor.id));
}

/** Drops whole photos only, so that the parts of each always run unbroken from its first byte. */
async function dropLeftovers(write: SiteWrite): Promise<void> {
  const { tx, site, nowMs } = write;
  const { deviceId, sha256, receivedAtMs } = photoParts;
  const latest = tx
    .select({ sha256 })
    .from(photoParts)
    .where(ofTablet(write))
    .groupBy(sha256)
    .orderBy(desc(max(receivedAtMs)))
    .limit(UNFINISHED_PER_TABLET - 1);
  const stale = tx
    .select({ deviceId, sha256 })
    .from(photoParts)
    .where(eq(photoParts.siteId, site.id))
    .groupBy(deviceId, sha256)
    .having(lt(max(receivedAtMs), nowMs - KEEP_PARTS_MS));
  const unwanted = or(
    and(ofTablet(write), notInArray(sha256, latest)),
    sql`(${deviceId}, ${sha256}) in ${stale}`,
  );
  await tx.delete(photoParts).where(and(eq(photoParts.siteId, site.id), unwanted));
}

/**
 * Adds whatever is new in a part, and gives how many of the photo's bytes are now held. The last
 * part stores the photo. A wrong whole is a Problem given as a value, since its parts must still go.
 */
export async function addPart(write: SiteWrite, part: Part): Promise<number | Problem> {
  const { tx, site, actor, nowMs } = write;
  const { sha256, offset, total, bytes } = part;
  const end = offset + bytes.length;
  if (end > total || (end < total && bytes.length < MIN_PART_BYTES)) {
    return new Problem('invalid', `A part ends the photo, or has ${MIN_PART_BYTES} bytes or more.`);
  }
  const ofPhoto = and(ofTablet(write), eq(photoParts.sha256, sha256));
  if (await hasPhoto(tx, site.id, sha256)) {
    await tx.delete(photoParts).where(ofPhoto);
    return total;
  }

  const [{ held = 0 } = {}] = await tx
    .select({ held: sql<number>`coalesce(sum(length(${photoParts.bytes})), 0)::int` })
    .from(photoParts)
    .where(ofPhoto);
  if (offset > held || (end <= held && held < total)) return held;
  const fresh = bytes.subarray(held - offset);
  if (end < total) {
    if (held === 0) await dropLeftovers(write);
    const place = { siteId: site.id, deviceId: actor.id, sha256, start: held };
    await tx.insert(photoParts).values({ ...place, bytes: fresh, receivedAtMs: nowMs });
    return end;
  }

  const parts = await tx.delete(photoParts).where(ofPhoto).returning();
  const earlier = parts.sort((a, b) => a.start - b.start).map((each) => each.bytes);
  return storePhoto(write, sha256, Buffer.concat([...earlier, fresh])).then(
    () => total,
    (error: unknown) => (error instanceof Problem ? error : Promise.reject(error)),
  );
}
