// The slow work on a copy, one job at a time: base backups, dumps, tests and making room.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CopyFault, CopyStatus } from '../../../shared/storage/status.ts';
import { HOUR_MS } from '../../../shared/time.ts';
import { backupsDir } from '../backup/automatic.ts';
import { backUp } from '../backup/back-up.ts';
import { connected, databaseBytes, isPooled, primaryUrl } from '../backup/database.ts';
import { clearPartialDumps, dumpBytesAtMost, filesIn, stampOf } from '../backup/dumps.ts';
import { NoRoom, spaceAt, spareBytes } from '../cluster/disk.ts';
import { fitBudget } from './budget.ts';
import { bytesOf, readContents, SEGMENT_BYTES, TEST_FILE } from './contents.ts';
import { isBaseDue, isDumpDue, isTestDue } from './due.ts';
import { Fault, faultOf } from './fault.ts';
import type { Place } from './place.ts';
import { pruneUnusedWal } from './prune.ts';
import { gapsIn, usableStreams } from './reach.ts';
import { compressSegment, type Origin, takeBase } from './stream.ts';
import { UNFINISHED, writeJson } from './write-whole.ts';

const LOOK_EVERY_MS = 5000;

export interface Keeping {
  root: string;
  url: string;
  adminUrl: string | undefined;
  dataDir: string;
  onMainDisk: boolean;
  /** Undefined where ShiftCheck does not run the database. */
  streaming: { origin: Origin; dir: string; clusterBytes(): Promise<number> } | undefined;
  /** No test begins before this, so that none competes with tablets reconnecting after a start. */
  testAfterMs: number;
  report(news: Partial<CopyStatus>): void;
  confirm: Place['confirm'];
}

export function scratchDirIn(dataDir: string): string {
  return join(dataDir, 'testing-copy');
}

export async function roomLeft({
  root,
  onMainDisk,
}: Pick<Keeping, 'root' | 'onMainDisk'>): Promise<number> {
  const space = await spaceAt(root);
  return onMainDisk ? spareBytes(space) : space.freeBytes;
}

/** Removes what a killed process was in the middle of. */
export async function clearUnfinished(root: string): Promise<void> {
  await clearPartialDumps(root);
  const { streams } = await readContents(root);
  for (const dir of [root, ...streams.flatMap(({ dir }) => [dir, join(dir, 'wal')])]) {
    for (const { path } of await filesIn(dir, new RegExp(`\\${UNFINISHED}$`))) await rm(path);
  }
}

export async function makeRoom(keeping: Keeping, neededBytes: number): Promise<void> {
  const { root, dataDir, url } = keeping;
  await fitBudget({
    root,
    localDir: backupsDir(dataDir),
    databaseBytes: await connected(url, databaseBytes),
    roomLeft: () => roomLeft(keeping),
    neededBytes,
    nowMs: Date.now(),
  });
}

async function requireCopyRoom(keeping: Keeping, what: string, neededBytes: number): Promise<void> {
  await makeRoom(keeping, neededBytes);
  const shortBytes = neededBytes + SEGMENT_BYTES - (await roomLeft(keeping));
  if (shortBytes > 0) throw new NoRoom(what, keeping.root, shortBytes);
}

async function renewBase(keeping: Keeping): Promise<void> {
  const { streaming, root, url } = keeping;
  const contents = await readContents(root);
  const stream = contents.streams.find(({ dir }) => dir === streaming?.dir);
  if (!streaming || !stream) return;
  if (!isBaseDue(contents, stream, await connected(url, databaseBytes), Date.now())) return;
  await requireCopyRoom(keeping, 'A base backup', await streaming.clusterBytes());
  await takeBase(streaming.origin, stream.dir);
}

async function renewDump(keeping: Keeping): Promise<void> {
  if (!isDumpDue(await readContents(keeping.root), Date.now())) return;
  const url = await primaryUrl(keeping.url);
  if (await isPooled(url)) {
    // The settings that pg_dump makes would stay on a connection that the server then gets.
    throw new Fault(
      'pooled',
      'A dump cannot go through a connection pooler. Set SHIFTCHECK_COPY_DATABASE_URL to a direct address.',
    );
  }
  // A dump of an installation that is not set up would count as the whole day's.
  if ((await connected(url, (sql) => sql`select from sites limit 1`)).length === 0) return;
  await requireCopyRoom(
    keeping,
    'The daily dump',
    dumpBytesAtMost(await connected(url, databaseBytes)),
  );
  await backUp(url, join(keeping.root, `daily-${stampOf(Date.now())}.dump`));
}

async function testIfDue({ root, url, dataDir, streaming, testAfterMs }: Keeping): Promise<void> {
  const contents = await readContents(root);
  const stream = usableStreams(contents).find(({ dir }) => dir === streaming?.dir);
  const dump = contents.dumps.at(-1);
  if (Date.now() < testAfterMs || !(streaming ? stream : dump) || !isTestDue(contents, Date.now()))
    return;
  // Loaded late, since it brings much of the server with it.
  const { testRestore } = await import('./test-restore.ts');
  const subject = {
    stream,
    dump,
    scratchDir: scratchDirIn(dataDir),
    databaseBytes: await connected(url, databaseBytes),
  };
  await writeJson(join(root, TEST_FILE), await testRestore(subject));
}

async function tidy(keeping: Keeping): Promise<void> {
  const { root, streaming } = keeping;
  await makeRoom(keeping, 0);
  await pruneUnusedWal((await readContents(root)).streams, streaming?.dir);
  const segments = (await readContents(root)).streams.flatMap((stream) => stream.segments);
  // A few at a time, so that a heavy load cannot keep the budget from being looked at.
  for (const segment of segments.filter(({ suffix }) => suffix === '').slice(0, 16))
    await compressSegment(segment);
}

/** Gives a function that runs `job` and gives its fault. After a failure it holds off for a while. */
function withRetries(job: () => Promise<void>): () => Promise<CopyFault | null> {
  let fault: CopyFault | null = null;
  let [retryAtMs, pauseMs] = [0, LOOK_EVERY_MS];
  return async () => {
    if (performance.now() < retryAtMs) return fault;
    fault = await job().then(() => null, faultOf);
    // A look for room costs nothing, while another failure may come only after a long try.
    pauseMs = fault && fault.kind !== 'full' ? Math.min(2 * pauseMs, HOUR_MS) : LOOK_EVERY_MS;
    retryAtMs = fault ? performance.now() + pauseMs : 0;
    return fault;
  };
}

export async function describe({ root, adminUrl, confirm }: Keeping): Promise<Partial<CopyStatus>> {
  const contents = await readContents(root);
  // A folder that has just gone away reads as an empty one.
  await confirm();
  const dumpAtMs = contents.dumps.at(-1)?.atMs ?? null;
  const earliest = adminUrl ? usableStreams(contents)[0]?.bases[0] : contents.dumps[0];
  return {
    bytes: bytesOf(contents),
    earliestMs: earliest?.atMs ?? null,
    gaps: adminUrl ? gapsIn(contents) : [],
    dumpAtMs,
    test: contents.test ?? null,
    ...(!adminUrl && { copiedAtMs: dumpAtMs }),
  };
}

export async function keepUp(keeping: Keeping): Promise<never> {
  const { report, streaming } = keeping;
  const base = withRetries(() => renewBase(keeping));
  const dump = withRetries(() => renewDump(keeping));
  for (;;) {
    const baseFault = await base();
    report({ ...(await describe(keeping)), ...(streaming && { fault: baseFault }) });
    const dumpFault = await dump();
    report({
      ...(await describe(keeping)),
      dumpFailure: dumpFault?.detail ?? null,
      fault: streaming ? baseFault : dumpFault,
    });
    await tidy(keeping);
    await testIfDue(keeping);
    report(await describe(keeping));
    await sleep(LOOK_EVERY_MS);
  }
}
