// Opening a stream in a cluster of its own, apart from both the copy and the site's database.
import { spawn } from 'node:child_process';
import { mkdir, open, rm, truncate, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../../platform/user-error.ts';
import { finished } from '../backup/client-program.ts';
import { connected } from '../backup/database.ts';
import { unlessMissing } from '../backup/dumps.ts';
import { NoRoom, requireRoom } from '../cluster/disk.ts';
import { folderIn } from '../cluster/folder.ts';
import { makePrivateFolder } from '../cluster/owner-only.ts';
import { type Cluster, openCluster } from '../cluster/private-cluster.ts';
import { findInstallations } from '../cluster/programs.ts';
import { type Base, SEGMENT_BYTES, type Segment, segmentsAfter } from './contents.ts';
import { shownTime, type Usable } from './reach.ts';
import { readSegment } from './stream.ts';

/** A cluster that is thrown away needs no care for power cuts. */
export const SCRATCH_SETTINGS = ['--fsync=off', '--autovacuum=off', '--max_wal_size=128MB'];
const RECOVERY_SETTINGS = [
  ...SCRATCH_SETTINGS,
  '--hot_standby=off',
  '--archive_mode=off',
  // The WAL is put straight into pg_wal, since the cluster's user may not read the copy.
  '--restore_command=exit 1',
  '--recovery_target_action=promote',
];

export function canOpen({ progress }: Usable): boolean {
  return findInstallations('postgres').some(({ major }) => major === progress.major);
}

/** Gives `work` an empty private folder, and removes it afterwards. */
export async function inScratch<T>(dir: string, work: () => Promise<T>): Promise<T> {
  await removeScratch(dir);
  makePrivateFolder(dir);
  return work().finally(() => removeScratch(dir));
}

export function removeScratch(dir: string): Promise<void> {
  return rm(dir, { recursive: true, force: true, maxRetries: 5 });
}

/** A running server may have finished or compressed the segment since it was listed. */
async function readAnyForm({ path, name }: Segment): Promise<Buffer | undefined> {
  for (const suffix of ['.partial', '', '.gz']) {
    const bytes = await readSegment(join(dirname(path), name + suffix)).catch(unlessMissing);
    if (bytes) return bytes;
  }
  return undefined;
}

async function unpack(stream: Usable, base: Base, dir: string): Promise<void> {
  const segments = segmentsAfter(stream, base);
  await requireRoom(
    'Opening the copy',
    dir,
    stream.progress.clusterBytes + segments.length * SEGMENT_BYTES,
  );
  const { clusterDir } = folderIn(dir);
  await mkdir(clusterDir, { mode: 0o700 });
  const archive = await open(base.path);
  const tar = spawn('tar', ['-xzf', '-', '--no-same-owner'], {
    cwd: clusterDir,
    stdio: [archive.fd, 'ignore', 'pipe'],
  });
  await finished(`Unpacking ${base.path}`, tar).finally(() => archive.close());
  for (const segment of segments) {
    // Recovery ends at a segment that cannot be read, and is then found to have ended early.
    const bytes = await readAnyForm(segment).catch(() => undefined);
    if (!bytes) break;
    const path = join(clusterDir, 'pg_wal', segment.name);
    await writeFile(path, bytes, { mode: 0o600 });
    await truncate(path, SEGMENT_BYTES);
  }
  await writeFile(join(clusterDir, 'recovery.signal'), '');
}

/** PostgreSQL takes damaged WAL for the end of it, and says nothing. */
async function requireWhole(
  { adminUrl }: Cluster,
  { progress }: Usable,
  base: Base,
): Promise<void> {
  const [replayed] = await connected(
    adminUrl,
    (sql) =>
      sql`select pg_last_wal_replay_lsn() - '0/0' as lsn, pg_last_xact_replay_timestamp() as at`,
  );
  if (Number(replayed?.lsn) >= progress.lsn) return;
  const goodUntil = shownTime(replayed?.at?.getTime() ?? base.atMs);
  throw new UserError(
    `The copy should reach ${shownTime(progress.atMs)}, but is damaged after ${goodUntil}. Restore it with --at ${goodUntil}, or restore one of its dumps.`,
  );
}

async function rollForward(
  stream: Usable,
  base: Base,
  dir: string,
  atMs?: number,
): Promise<Cluster> {
  await unpack(stream, base, dir);
  if (atMs !== undefined) {
    // An event is stamped before it commits, so going back to its own time leaves it out.
    const target = new Date(atMs).toISOString().replace('T', ' ').replace('Z', '+00');
    try {
      return await openCluster(dir, [...RECOVERY_SETTINGS, `--recovery_target_time=${target}`]);
    } catch (error) {
      // With no commit after that time, the end of the WAL is the state that was asked for.
      if (!String(error).includes('recovery ended before configured recovery target')) throw error;
    }
  }
  const cluster = await openCluster(dir, RECOVERY_SETTINGS);
  await requireWhole(cluster, stream, base).catch(async (error: unknown) => {
    await cluster.stop();
    throw error;
  });
  return cluster;
}

export interface Opening {
  stream: Usable;
  /** The base backups to try, in order. */
  bases: Base[];
  scratchDir: string;
  atMs?: number;
}

/** Runs `work` on the database as it was at `atMs`, or else at the end of the stream. */
export async function withRecovered<T>(
  { stream, bases, scratchDir, atMs }: Opening,
  work: (url: string) => Promise<T>,
): Promise<T> {
  const failures: unknown[] = [];
  for (const base of bases) {
    try {
      return await inScratch(scratchDir, async () => {
        const cluster = await rollForward(stream, base, scratchDir, atMs);
        return work(cluster.url).finally(cluster.stop);
      });
    } catch (error) {
      if (error instanceof NoRoom) throw error;
      failures.push(error);
    }
  }
  throw failures[0];
}
