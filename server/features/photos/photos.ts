import { and, eq, type SQL } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { photos } from './tables.ts';

const JPEG_START = [0xff, 0xd8, 0xff];

export async function storePhoto(
  write: SiteWrite,
  sha256: string,
  jpeg: Uint8Array<ArrayBuffer>,
): Promise<void> {
  if (sha256Sync(jpeg) !== sha256) throw new Problem('invalid', 'The bytes do not have this hash.');
  if (JPEG_START.some((byte, index) => jpeg[index] !== byte)) {
    throw new Problem('unreadable_file', 'A photo must be a JPEG.');
  }
  const added = await write.tx
    .insert(photos)
    .values({ siteId: write.site.id, sha256, jpeg })
    .onConflictDoNothing()
    .returning({ sha256: photos.sha256 });
  if (added.length > 0)
    write.append({ type: 'photo.stored', data: { sha256, bytes: jpeg.length } });
}

function isPhoto(siteId: string, sha256: string): SQL | undefined {
  return and(eq(photos.siteId, siteId), eq(photos.sha256, sha256));
}

export async function hasPhoto(db: Db, siteId: string, sha256: string): Promise<boolean> {
  return (await db.$count(photos, isPhoto(siteId, sha256))) > 0;
}

export async function readPhoto(
  db: Db,
  siteId: string,
  sha256: string,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const [photo] = await db.select().from(photos).where(isPhoto(siteId, sha256));
  return photo?.jpeg;
}
