import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { backUp } from '../hosting/backup/back-up.ts';
import { checkBackupFile, takenAtMs } from '../hosting/backup/checksum.ts';
import { keptAtMs, keptUrl } from '../hosting/backup/kept.ts';
import { readerFor } from '../hosting/backup/load-dump.ts';
import { restore } from '../hosting/backup/restore.ts';
import { folderIn } from '../hosting/cluster/folder.ts';
import { openCluster } from '../hosting/cluster/private-cluster.ts';
import { shownTime } from '../hosting/copy/reach.ts';
import { inScratch } from '../hosting/copy/recover.ts';
import { chooseSource, withDumpOf } from '../hosting/copy/restore-copy.ts';
import type { DatabaseSettings } from '../hosting/database/open-database.ts';
import { type Caveats, prepareRestored, type Times } from '../hosting/restore/prepare.ts';
import type { Db } from '../platform/database.ts';
import { explainingFileErrors, UserError } from '../platform/user-error.ts';
import { describeRestore, type Outcome } from './describe-restore.ts';
import { databaseSettings, dataOption } from './options.ts';
import { parseTime } from './parse-time.ts';
import { depsOn, withConnection, withDatabaseUrl } from './with-database.ts';

async function load(url: string, file: string, what: string, times: Times): Promise<Outcome> {
  let caveats: Caveats = { uncarried: [], absent: [], carried: [], passwords: [] };
  const { keptAs } = await restore(url, file, (restoredUrl, replacedUrl) =>
    withConnection(restoredUrl, async (db) => {
      const prepare = (replaced?: Db): Promise<Caveats> =>
        prepareRestored(depsOn(db), replaced, times);
      caveats = await (replacedUrl ? withConnection(replacedUrl, prepare) : prepare());
    }),
  );
  const reach = times.reachedMs === undefined ? '' : `, up to ${shownTime(times.reachedMs)} (UTC)`;
  return { ...caveats, keptAs, source: what + reach };
}

/** Taking the folder for itself is what refuses a running server, and works on a new machine. */
function withTarget<T>(settings: DatabaseSettings, work: (url: string) => Promise<T>): Promise<T> {
  return withDatabaseUrl(settings, work, openCluster);
}

async function restoreFile(settings: DatabaseSettings, file: string): Promise<Outcome> {
  // Before a data folder is made for it, so that a wrong file changes nothing at all.
  await checkBackupFile(file);
  await readerFor(file);
  const reachedMs = await takenAtMs(file);
  return withTarget(settings, (url) => load(url, file, file, { reachedMs }));
}

async function restoreCopy(
  settings: DatabaseSettings,
  dir: string,
  atMs?: number,
): Promise<Outcome> {
  const source = await chooseSource(dir, atMs);
  const [what, reachedMs] =
    'dump' in source
      ? [`a dump of the copy in ${dir}`, (await takenAtMs(source.dump.path)) ?? source.dump.atMs]
      : [`the copy in ${dir}`, Math.min(atMs ?? Infinity, source.stream.progress.atMs)];
  return withTarget(settings, (url) =>
    withDumpOf(source, { ...settings, atMs }, (file) =>
      load(url, file, what, { reachedMs, wentBackToMs: atMs }),
    ),
  );
}

/** By way of a dump, so that it is checked as any other, and stays as it was kept. */
function restoreKept(settings: DatabaseSettings, name: string): Promise<Outcome> {
  const { dataDir, databaseUrl } = settings;
  if (!databaseUrl && !existsSync(folderIn(dataDir).clusterDir)) {
    throw new UserError(`${dataDir} holds no database. Give --data the folder that has ${name}.`);
  }
  const dir = join(dataDir, 'restoring');
  const file = join(dir, 'kept.dump');
  return withTarget(settings, async (url) => {
    const from = await keptUrl(url, name);
    return explainingFileErrors(`Cannot use the data folder ${dataDir}`, () =>
      inScratch(dir, async () => {
        await backUp(from, file);
        return load(url, file, `the kept database ${name}`, { reachedMs: keptAtMs(name) });
      }),
    );
  });
}

async function restoreFrom(
  settings: DatabaseSettings,
  from: string,
  atMs?: number,
): Promise<Outcome> {
  const found = await explainingFileErrors(`Cannot read the backup ${from}`, async () =>
    statSync(from, { throwIfNoEntry: false }),
  );
  if (found?.isDirectory()) return restoreCopy(settings, from, atMs);
  if (!found && !keptAtMs(from)) {
    throw new UserError(
      `There is no file or folder ${resolve(from)}. Name a backup file, the folder that --copy-to named, or a database that a restore kept.`,
    );
  }
  if (atMs !== undefined) {
    throw new UserError(
      `${from} holds one moment. For --at, name the folder that --copy-to named.`,
    );
  }
  return found ? restoreFile(settings, from) : restoreKept(settings, from);
}

export const restoreCommand = new Command('restore')
  .description(
    'go back to a copy or a backup, keeping the data that it replaces; stop the server first',
  )
  .argument(
    '<from>',
    'the folder that --copy-to named, a backup file, or the database that a restore kept',
  )
  .addOption(dataOption())
  .option(
    '--at <time>',
    'go back to this time in a copy, such as 2031-03-09T14:30+01:00',
    parseTime,
  )
  .action(async (from: string, options: { data: string; at?: number }) => {
    const settings = databaseSettings(options);
    console.log(describeRestore(await restoreFrom(settings, from, options.at), settings));
  });
