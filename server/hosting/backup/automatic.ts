// The dumps in the data folder: one before each migration, and one a day unless the copy has it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { requireRoom, spaceAt, spareBytes } from '../cluster/disk.ts';
import { makePrivateFolder } from '../cluster/owner-only.ts';
import { backUp } from './back-up.ts';
import { connected, contentsOf, databaseBytes } from './database.ts';
import {
  budgetBytes,
  clearPartialDumps,
  dumpBytesAtMost,
  dumpsIn,
  pruneDumps,
  stampOf,
  totalBytes,
} from './dumps.ts';

/** Where automatic backups come from and go to. `copyBytes` of their budget are spent elsewhere. */
export type Source = { url: string; dataDir: string; copyBytes?: number };

export function backupsDir(dataDir: string): string {
  return join(dataDir, 'backups');
}

/** Returns the file written, or undefined when a new database has nothing to lose yet. */
export async function backUpBeforeMigration(
  source: Source,
  now = new Date(),
): Promise<string | undefined> {
  if ((await contentsOf(source.url)) !== 'shiftcheck') return undefined;
  const file = join(backupsDir(source.dataDir), `before-migration-${stampOf(now.getTime())}.dump`);
  await withinBudget(source, now, () => backUp(source.url, file));
  return file;
}

/** Returns the file written, or undefined when this day (in UTC) already has its backup. */
export async function backUpIfDue(
  source: Source,
  now: Date,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const dir = backupsDir(source.dataDir);
  const file = join(dir, `daily-${now.toISOString().slice(0, 10)}.dump`);
  if (existsSync(file)) return undefined;
  await withinBudget(source, now, async (neededBytes) => {
    await requireRoom('The daily dump', dir, neededBytes);
    await backUp(source.url, file, signal);
  });
  return file;
}

/** Makes room before `write`, so that the budget also holds while the dump is being written. */
async function withinBudget(
  { url, dataDir, copyBytes = 0 }: Source,
  now: Date,
  write: (neededBytes: number) => Promise<unknown>,
): Promise<void> {
  const dir = backupsDir(dataDir);
  const bytes = await connected(url, databaseBytes);
  async function makeRoom(neededBytes: number): Promise<void> {
    const dumps = await dumpsIn(dir);
    const leftBytes = Math.min(
      budgetBytes(bytes) - copyBytes - totalBytes(dumps),
      spareBytes(await spaceAt(dir)),
    );
    await pruneDumps(dumps, neededBytes - leftBytes, now.getTime());
  }

  makePrivateFolder(dir);
  await clearPartialDumps(dir);
  await makeRoom(dumpBytesAtMost(bytes));
  await write(dumpBytesAtMost(bytes));
  await makeRoom(0);
}
