// Writing a stream: its WAL through pg_receivewal, and its base backups through pg_basebackup.
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Sql } from 'postgres';
import { waitFor } from '../../platform/wait-for.ts';
import { runReplicationProgram } from '../backup/client-program.ts';
import { stampOf } from '../backup/dumps.ts';
import { SEGMENT_BYTES, type Segment, type Stream, segmentAt, segmentsIn } from './contents.ts';
import { readPosition, releaseSlot, renewSlot, SLOT } from './slot.ts';
import { writeWhole } from './write-whole.ts';

/** The private cluster, as its superuser. */
export interface Origin {
  admin: Sql;
  adminUrl: string;
}

export async function readSegment(path: string): Promise<Buffer> {
  const stored = await readFile(path);
  return path.endsWith('.gz') ? promisify(gunzip)(stored) : stored;
}

/** A segment is made full of zeros, and then written from its start. */
async function writtenPart({ path }: Segment): Promise<Buffer> {
  const bytes = await readSegment(path);
  return bytes.subarray(0, bytes.findLastIndex(Boolean) + 1);
}

/** A full disk can leave a segment short, and pg_receivewal would then never start again. */
async function lastSegment(streamDir: string): Promise<Segment | undefined> {
  const last = (await segmentsIn(streamDir)).at(-1);
  if (last?.suffix !== '.partial') return last;
  if (last.bytes === SEGMENT_BYTES && (await writtenPart(last)).length > 0) return last;
  await rm(last.path);
  return lastSegment(streamDir);
}

/**
 * Whether the cluster still has the WAL with which the stream ends. Comparing the bytes also
 * catches a data folder that was put back from a snapshot, whose WAL would overwrite the copy's.
 */
async function canContinue(admin: Sql, stream: Stream): Promise<boolean> {
  const last = await lastSegment(stream.dir);
  const { copiedLsn } = await readPosition(admin);
  if (!last || !stream.progress || copiedLsn === undefined) return false;
  if (segmentAt(copiedLsn) > last.number + (last.suffix === '.partial' ? 0 : 1)) return false;
  const copied = await writtenPart(last).catch(() => undefined);
  if (!copied) return false;
  const [own] = await admin`
    select pg_read_binary_file(${`pg_wal/${last.name}`}, 0, ${copied.length}, true) as bytes`;
  return own?.bytes?.equals(copied) === true;
}

/** Gives the folder of the stream to write to: the last one if it has no gap, or else a new one. */
export async function openStream(
  admin: Sql,
  root: string,
  last: Stream | undefined,
): Promise<string> {
  await releaseSlot(admin);
  if (last && (await canContinue(admin, last))) return last.dir;
  await renewSlot(admin);
  const dir = join(root, `stream-${(last?.number ?? 0) + 1}`);
  // Not recursive, so that nothing is made where a disk has just been unmounted.
  await mkdir(dir);
  await mkdir(join(dir, 'wal'));
  return dir;
}

/** Runs until the stream breaks. */
export async function receiveWal({ adminUrl }: Origin, streamDir: string): Promise<never> {
  const args = [
    `--directory=${join(streamDir, 'wal')}`,
    `--slot=${SLOT}`,
    '--synchronous',
    '--no-loop',
  ];
  await runReplicationProgram('pg_receivewal', { url: adminUrl, args });
  throw new Error('pg_receivewal ended.');
}

/** The backup gets its name only once the stream has the WAL without which it cannot be opened. */
export async function takeBase({ admin, adminUrl }: Origin, streamDir: string): Promise<void> {
  const firstSegment = segmentAt((await readPosition(admin)).writtenLsn);
  await writeWhole(join(streamDir, 'base'), async ({ fd }) => {
    const args = [
      '--pgdata=-',
      '--format=tar',
      '--compress=1',
      '--wal-method=none',
      '--checkpoint=fast',
      '--no-manifest',
    ];
    await runReplicationProgram('pg_basebackup', { url: adminUrl, args, stdoutFd: fd });
    // The name has whole seconds, and must not claim a time before the end.
    const endedAtMs = Math.ceil(Date.now() / 1000) * 1000;
    const { writtenLsn } = await readPosition(admin);
    await waitFor(async () => {
      const { copiedLsn = 0 } = await readPosition(admin);
      return (copiedLsn >= writtenLsn && Date.now() >= endedAtMs) || undefined;
    }, Number.POSITIVE_INFINITY);
    return join(streamDir, `base-${stampOf(endedAtMs)}-${firstSegment}.tar.gz`);
  });
}

/** Done here, since pg_receivewal's own compression leaves a killed segment unreadable. */
export async function compressSegment({ path }: Segment): Promise<void> {
  const compressed = await promisify(gzip)(await readFile(path), { level: 1 });
  await writeWhole(`${path}.gz`, async (file) => void (await file.writeFile(compressed)));
  await rm(path);
}
