// The weekly test: the copy is restored in a folder of its own, and what comes out is checked.
import type { CopyTest } from '../../../shared/storage/status.ts';
import { sites } from '../../core/sites/tables.ts';
import { connect } from '../../platform/database.ts';
import { UserError } from '../../platform/user-error.ts';
import { checkBackupFile } from '../backup/checksum.ts';
import { runPgDump } from '../backup/client-program.ts';
import type { Dump } from '../backup/dumps.ts';
import { loadDump, readThrough } from '../backup/load-dump.ts';
import { NoRoom, requireRoom } from '../cluster/disk.ts';
import { openCluster } from '../cluster/private-cluster.ts';
import { findInstallations } from '../cluster/programs.ts';
import { upgrade } from '../upgrade/upgrade.ts';
import { siteChainFaults } from '../verify/check-log.ts';
import type { Usable } from './reach.ts';
import { inScratch, SCRATCH_SETTINGS, withRecovered } from './recover.ts';

/** A new cluster, and the WAL that loading a dump keeps. */
const EMPTY_CLUSTER_BYTES = 200e6;

export interface Subject {
  stream: Usable | undefined;
  dump: Dump | undefined;
  scratchDir: string;
  databaseBytes: number;
}

async function checkChains(url: string): Promise<void> {
  const { db, close } = connect(url, 2);
  try {
    // Today's dump may be from before today's upgrade.
    await upgrade(db);
    for (const site of await db.select().from(sites)) {
      const { value: fault } = await siteChainFaults(db, site).next();
      if (fault) throw new UserError(`Event ${fault.seq} of the site ${site.id} ${fault.what}.`);
    }
  } finally {
    await close();
  }
}

function testStream(stream: Usable, scratchDir: string): Promise<void> {
  return withRecovered({ stream, bases: stream.bases.slice(-1), scratchDir }, async (url) => {
    await checkChains(url);
    // Reading every row makes PostgreSQL check the checksum of every page that holds one.
    await runPgDump({ url, args: [] });
  });
}

async function testDump(
  { path }: Dump,
  { scratchDir, databaseBytes }: Subject,
): Promise<CopyTest['outcome']> {
  await checkBackupFile(path);
  if (findInstallations('postgres').length === 0) {
    await readThrough(path);
    return 'read';
  }
  await inScratch(scratchDir, async () => {
    await requireRoom('Testing the dump', scratchDir, databaseBytes + EMPTY_CLUSTER_BYTES);
    const { url, stop } = await openCluster(scratchDir, SCRATCH_SETTINGS);
    await loadDump(url, path)
      .then(() => checkChains(url))
      .finally(stop);
  });
  return 'restored';
}

export async function testRestore(subject: Subject): Promise<CopyTest> {
  const { stream, dump, scratchDir } = subject;
  try {
    if (stream) await testStream(stream, scratchDir);
    const outcome = dump ? await testDump(dump, subject) : 'restored';
    return { outcome, atMs: Date.now() };
  } catch (error) {
    const outcome = error instanceof NoRoom ? 'no_room' : 'failed';
    return { outcome, atMs: Date.now(), detail: (error as Error).message };
  }
}
