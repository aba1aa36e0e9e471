import { join } from 'node:path';
import type { Sql } from 'postgres';
import { filesIn } from '../backup/dumps.ts';
import { PROGRESS_FILE } from './contents.ts';
import { Fault } from './fault.ts';
import { readPosition } from './slot.ts';
import { writeJson } from './write-whole.ts';

const WAL_PAGE_BYTES = 8192;
/** pg_receivewal has this long to connect, or to notice that it was cut off. */
const IDLE_RECEIVER_MS = 15_000;

export async function clusterBytes(admin: Sql): Promise<number> {
  const [row] = await admin`select sum(pg_database_size(oid)) as bytes from pg_database`;
  return Number(row?.bytes);
}

/**
 * Gives a function to call every second or so. It notes in the stream's folder how far the stream
 * has got, and gives the time up to which it can be restored, if it can be yet.
 */
export async function followStream(
  admin: Sql,
  dir: string,
): Promise<() => Promise<number | undefined>> {
  const [server] = await admin`select current_setting('server_version_num')::int / 10000 as major`;
  const progress = { major: Number(server?.major), clusterBytes: 0, atMs: 0, lsn: 0 };
  let awaited: { atMs: number; lsn: number } | undefined;
  let [streamedAtMs, sizedAtMs] = [performance.now(), -Infinity];

  return async () => {
    const atMs = Date.now();
    const { writtenLsn, copiedLsn = 0, streaming } = await readPosition(admin);
    if (streaming) streamedAtMs = performance.now();
    if (performance.now() - streamedAtMs > IDLE_RECEIVER_MS) {
      throw new Fault('slow', 'pg_receivewal has stopped taking WAL.');
    }
    const present = { atMs, lsn: writtenLsn };
    const reached = [present, awaited].find((mark) => streaming && mark && mark.lsn <= copiedLsn);
    if (reached || !awaited) awaited = present;
    if (!reached) return undefined;

    if (performance.now() - sizedAtMs > 10_000) {
      [progress.clusterBytes, sizedAtMs] = [await clusterBytes(admin), performance.now()];
    }
    progress.atMs = reached.atMs;
    // PostgreSQL also writes out whole pages, which can end in the middle of a record.
    if (reached.lsn % WAL_PAGE_BYTES !== 0) progress.lsn = reached.lsn;
    await writeJson(join(dir, PROGRESS_FILE), progress);
    return (await filesIn(dir, /^base-.*\.gz$/)).length > 0 ? reached.atMs : undefined;
  };
}
