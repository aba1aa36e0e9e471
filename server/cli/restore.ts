import { statSync } from 'node:fs';
import { Command } from 'commander';
import { checkBackupFile } from '../hosting/backup/checksum.ts';
import { readerFor } from '../hosting/backup/load-dump.ts';
import { restore } from '../hosting/backup/restore.ts';
import { openCluster } from '../hosting/cluster/private-cluster.ts';
import { shownTime } from '../hosting/copy/reach.ts';
import { chooseSource, withDumpOf } from '../hosting/copy/restore-copy.ts';
import type { DatabaseSettings } from '../hosting/database/open-database.ts';
import { type Caveats, prepareRestored } from '../hosting/restore/prepare.ts';
import type { Db } from '../platform/database.ts';
import { explainingFileErrors, UserError } from '../platform/user-error.ts';
import { databaseSettings, dataOption } from './options.ts';
import { parseTime } from './parse-time.ts';
import { depsOn, withConnection, withDatabaseUrl } from './with-database.ts';

const NEXT = 'tablets will put back what they have sent since.';

/** Gives what the person must be told besides. */
async function load(url: string, file: string, wentBackToMs?: number): Promise<string[]> {
  let caveats: Caveats = { uncarried: [], absent: [] };
  const { keptAs } = await restore(url, file, (restoredUrl, replacedUrl) =>
    withConnection(restoredUrl, async (db) => {
      const prepare = (replaced?: Db): Promise<Caveats> =>
        prepareRestored(depsOn(db), replaced, wentBackToMs);
      caveats = await (replacedUrl ? withConnection(replacedUrl, prepare) : prepare());
    }),
  );
  return [
    ...(keptAs ? [`The data that it replaced is kept in the database "${keptAs}".`] : []),
    ...caveats.absent.map(
      (name) =>
        `${name} is not in this backup. It is now only in that database, and its tablets cannot sync.`,
    ),
    ...caveats.uncarried.map(
      (name) => `${name}: revoke again any tablet or person that was revoked after this backup.`,
    ),
  ];
}

/** Taking the folder for itself is what refuses a running server, and works on a new machine. */
function withTarget<T>(settings: DatabaseSettings, work: (url: string) => Promise<T>): Promise<T> {
  return withDatabaseUrl(settings, work, openCluster);
}

async function restoreFile(settings: DatabaseSettings, file: string): Promise<string[]> {
  // Before a data folder is made for it, so that a wrong file changes nothing at all.
  await checkBackupFile(file);
  await readerFor(file);
  const notes = await withTarget(settings, (url) => load(url, file));
  return [`Restored ${file}. Start the server, and ${NEXT}`, ...notes];
}

async function restoreCopy(
  settings: DatabaseSettings,
  dir: string,
  atMs?: number,
): Promise<string[]> {
  const source = await chooseSource(dir, atMs);
  const notes = await withTarget(settings, (url) =>
    withDumpOf(source, { ...settings, atMs }, (file) => load(url, file, atMs)),
  );
  const reached =
    'dump' in source
      ? `its dump of ${shownTime(source.dump.atMs)}`
      : shownTime(atMs ?? source.stream.progress.atMs);
  return [
    `Restored the copy in ${dir}, up to ${reached} (UTC).`,
    `Start the server with the same --copy-to, and ${NEXT}`,
    ...notes,
  ];
}

export const restoreCommand = new Command('restore')
  .description(
    'go back to a copy or a backup, keeping the data that it replaces; stop the server first',
  )
  .argument('<from>', 'the folder that --copy-to named, or a backup file')
  .addOption(dataOption())
  .option(
    '--at <time>',
    'go back to this time in a copy, such as 2031-03-09T14:30+01:00',
    parseTime,
  )
  .action(async (from: string, options: { data: string; at?: number }) => {
    const settings = databaseSettings(options);
    const isCopy = await explainingFileErrors(`Cannot read the backup ${from}`, async () =>
      statSync(from).isDirectory(),
    );
    if (!isCopy && options.at !== undefined) {
      throw new UserError(
        `A file holds one moment. For --at, name the folder that --copy-to named.`,
      );
    }
    const lines = await (isCopy
      ? restoreCopy(settings, from, options.at)
      : restoreFile(settings, from));
    console.log(lines.join('\n'));
  });
