import { statfs } from 'node:fs/promises';
import { GB, type Space } from '../../../shared/storage/status.ts';
import { UserError } from '../../platform/user-error.ts';

export async function spaceAt(path: string): Promise<Space> {
  const { bavail, blocks, bsize } = await statfs(path);
  return { freeBytes: bavail * bsize, totalBytes: blocks * bsize };
}

/** What copies may take of the database's own disk. The rest is kept for tablets' work. */
export function spareBytes({ freeBytes, totalBytes }: Space): number {
  return freeBytes - Math.min(GB, totalBytes / 10);
}

export class NoRoom extends UserError {
  constructor(what: string, dir: string, shortBytes: number) {
    super(`${what} needs ${Math.ceil(shortBytes / 1e6)} MB more free space in ${dir}.`);
  }
}

/** Refuses work that would leave the database too little of its disk. */
export async function requireRoom(what: string, dir: string, bytes: number): Promise<void> {
  const shortBytes = bytes - spareBytes(await spaceAt(dir));
  if (shortBytes > 0) throw new NoRoom(what, dir, shortBytes);
}
