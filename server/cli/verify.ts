import { Command } from 'commander';
import { verifyFile } from '../features/records/audit/verify-file.ts';
import { verifySites } from '../hosting/verify/verify.ts';
import { databaseSettings, dataOption } from './options.ts';
import { withDatabase } from './with-database.ts';

async function checkDatabase(options: { data: string }): Promise<void> {
  const verdicts = await withDatabase(databaseSettings(options), verifySites);
  if (verdicts.length === 0) console.log('There is no site yet.');
  for (const { site, fault } of verdicts) {
    const { name } = site.settings;
    if (fault) process.exitCode = 1;
    console.log(
      fault
        ? `${name}: FAILED. Event ${fault.seq} ${fault.what}.`
        : `${name}: ${site.headSeq} events verified, ending in ${site.headHash}.`,
    );
  }
}

async function checkDownload(path: string): Promise<void> {
  const { manifest, faults } = await verifyFile(path);
  const { site, from, to, files, after, through } = manifest;
  const title = `${site.name}, ${from} to ${to}`;
  if (faults.length > 0) process.exitCode = 1;
  const lines =
    faults.length > 0
      ? [`${title}: FAILED.`, ...faults]
      : [
          `${title}: ${files.length} files and ${through.seq - after.seq} events verified.`,
          `The log ends at event ${through.seq}, in ${through.hash}.`,
          'Compare that hash with one obtained elsewhere: a file cannot vouch for itself.',
        ];
  // The names come from the file, and must not be able to redraw the terminal.
  for (const line of lines) console.log(line.replace(/\p{Cc}/gu, '?'));
}

export const verifyCommand = new Command('verify')
  .description("check each site's hash chain, and that its records follow from the log")
  .argument('[file]', 'check this audit download instead; it needs no server or database')
  .addOption(dataOption())
  .action((file: string | undefined, options: { data: string }) =>
    file === undefined ? checkDatabase(options) : checkDownload(file),
  );
