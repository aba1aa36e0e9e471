import { and, eq, gt, lt, type SQL, sql } from 'drizzle-orm';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { documentBlocks as blocks } from './tables.ts';

/** Stored files rest on this, so it never gets smaller. */
export const BLOCK_BYTES = 500_000;

function ofFile(siteId: string, sha256: string): SQL | undefined {
  return and(eq(blocks.siteId, siteId), eq(blocks.sha256, sha256));
}

export async function hasFile({ tx, site }: SiteWrite, sha256: string): Promise<boolean> {
  return (await tx.$count(blocks, ofFile(site.id, sha256))) > 0;
}

export async function storeFile(
  write: SiteWrite,
  sha256: string,
  file: Uint8Array<ArrayBuffer>,
): Promise<void> {
  if (await hasFile(write, sha256)) return;
  for (let start = 0; start < file.length; start += BLOCK_BYTES)
    await write.insert(blocks, { sha256, start, bytes: file.subarray(start, start + BLOCK_BYTES) });
}

export async function dropFile(write: SiteWrite, sha256: string): Promise<void> {
  const starts = await write.tx
    .select({ start: blocks.start })
    .from(blocks)
    .where(ofFile(write.site.id, sha256));
  for (const { start } of starts) await write.remove(blocks, { sha256, start });
}

/** Undefined if the site has no such file, or that ends before `offset`. */
export async function readPiece(
  db: Db,
  siteId: string,
  sha256: string,
  { offset, length }: { offset: number; length: number },
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  // PostgreSQL leaves out what lies before a block's first byte or past its last.
  const part = sql<Buffer>`substring(${blocks.bytes} from ${offset + 1}::int - ${blocks.start} for ${length}::int)`;
  const overlaps = and(gt(blocks.start, offset - BLOCK_BYTES), lt(blocks.start, offset + length));
  const rows = await db
    .select({ part })
    .from(blocks)
    .where(and(ofFile(siteId, sha256), overlaps))
    .orderBy(blocks.start);
  const piece = Buffer.concat(rows.map(({ part }) => part));
  return piece.length > 0 ? piece : undefined;
}
