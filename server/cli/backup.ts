import { Command } from 'commander';
import { backUp } from '../hosting/backup/back-up.ts';
import { checkBackupFile } from '../hosting/backup/checksum.ts';
import { restore } from '../hosting/backup/restore.ts';
import { openCluster } from '../hosting/cluster/private-cluster.ts';
import { type Caveats, prepareRestored } from '../hosting/restore/prepare.ts';
import type { Db } from '../platform/database.ts';
import { databaseSettings, dataOption } from './options.ts';
import { depsOn, withConnection, withDatabaseUrl } from './with-database.ts';

export const backupCommand = new Command('backup')
  .description('write everything to one file; the server may be running')
  .argument('<file>')
  .addOption(dataOption())
  .action(async (file: string, options: { data: string }) => {
    await withDatabaseUrl(databaseSettings(options), (url) => backUp(url, file));
    console.log(`Backed up to ${file}.`);
  });

async function restoreFile(url: string, file: string): Promise<string[]> {
  let caveats: Caveats = { uncarried: [], absent: [] };
  const { keptAs } = await restore(url, file, (restoredUrl, replacedUrl) =>
    withConnection(restoredUrl, async (db) => {
      const prepare = (replaced?: Db): Promise<Caveats> => prepareRestored(depsOn(db), replaced);
      caveats = await (replacedUrl ? withConnection(replacedUrl, prepare) : prepare());
    }),
  );
  return [
    `Restored ${file}. Start the server, and tablets will put back what they have sent since.`,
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

export const restoreCommand = new Command('restore')
  .description('go back to a backup, keeping the data that it replaces; stop the server first')
  .argument('<file>')
  .addOption(dataOption())
  .action(async (file: string, options: { data: string }) => {
    // Before a data folder is made for it, so that a wrong file changes nothing at all.
    await checkBackupFile(file);
    // Taking the folder for itself is what refuses a running server, and works on a new machine.
    const lines = await withDatabaseUrl(
      databaseSettings(options),
      (url) => restoreFile(url, file),
      openCluster,
    );
    console.log(lines.join('\n'));
  });
