import { Command } from 'commander';
import { backUp } from '../hosting/backup/back-up.ts';
import { oldestReaderOf } from '../hosting/backup/checksum.ts';
import { OLDEST_MAJOR } from '../hosting/cluster/programs.ts';
import { UserError } from '../platform/user-error.ts';
import { databaseSettings, dataOption } from './options.ts';
import { withDatabaseUrl } from './with-database.ts';

export const backupCommand = new Command('backup')
  .description('write everything to one file; the server may be running')
  .argument('<file>')
  .addOption(dataOption())
  .action(async (file: string, options: { data: string }) => {
    // So that Ctrl-C leaves no half of a file.
    const stopping = new AbortController();
    for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => stopping.abort());
    const { signal } = stopping;
    await withDatabaseUrl(databaseSettings(options), (url) => backUp(url, file, signal)).catch(
      (error: unknown) => {
        throw signal.aborted ? new UserError('The backup was stopped, and wrote nothing.') : error;
      },
    );
    console.log(`Backed up to ${file}.`);
    const needed = await oldestReaderOf(file);
    if (needed > OLDEST_MAJOR) {
      console.log(
        `Restoring it needs the programs of PostgreSQL ${needed} or newer, though the database may be older.`,
      );
    }
  });
