import type { KeyObject } from 'node:crypto';
import { Command, Option } from 'commander';
import { SERVER_TABLES, UNCHECKED, type Unlogged, WORKED_OUT } from '../core/log/unlogged.ts';
import { readKey } from '../features/records/audit/read-key.ts';
import { keyFingerprint } from '../features/records/audit/signature.ts';
import { type FileVerdict, verifyFile } from '../features/records/audit/verify-file.ts';
import { type Verdict, verifyDatabase } from '../hosting/verify/verify.ts';
import { UserError } from '../platform/user-error.ts';
import { databaseSettings, dataOption } from './options.ts';
import { withDatabase } from './with-database.ts';

interface Options {
  data: string;
  key?: string;
  unlogged?: boolean;
}

/** Names come from what is being checked, and must not be able to redraw the terminal. */
function print(lines: string[]): void {
  for (const line of lines) console.log(line.replace(/\p{Cc}/gu, '?'));
}

function linesOf({ site, faults, unnamed }: Verdict): string[] {
  const name = site ? site.settings.name : 'The database';
  if (faults.length === 0)
    return site ? [`${name}: ${site.headSeq} events verified, ending in ${site.headHash}.`] : [];
  return [
    `${name}: FAILED.`,
    ...faults.map(({ row, what }) => `  ${row} ${what}.`),
    ...Object.entries(unnamed).map(([table, count]) => `  And ${count} more in ${table}.`),
  ];
}

async function checkDatabase(options: Options): Promise<void> {
  const verdicts = await withDatabase(databaseSettings(options), verifyDatabase);
  if (verdicts.some(({ faults }) => faults.length > 0)) process.exitCode = 1;
  const lines = verdicts.flatMap(linesOf);
  print(lines.length > 0 ? lines : ['There is no site yet.']);
}

function listUnlogged(): void {
  const section = (title: string, list: Unlogged[]): string[] => [
    title,
    ...list.flatMap(({ table, columns, reason }) => [
      `  ${table}${columns ? `: ${columns.join(', ')}` : ''}`,
      `    ${reason}`,
    ]),
  ];
  print([
    ...section('Not checked:', UNCHECKED),
    ...section('Of the server, and so in no log:', SERVER_TABLES),
    ...section('Checked by being worked out again:', WORKED_OUT),
    'Every other column of site data is compared with a digest in the log.',
  ]);
}

/** What a download that has no fault has been shown to be. */
function assurance({ signed }: FileVerdict, key: KeyObject | undefined): string[] {
  if (key) return [`It is genuine: it was signed with the key ${keyFingerprint(key)}.`];
  const compare = 'compare that hash with one obtained elsewhere';
  return [
    signed
      ? 'Its signature was NOT checked, and a file cannot vouch for itself.'
      : 'It is NOT signed, and a file cannot vouch for itself.',
    signed ? `Give the site's key with --key FILE, or ${compare}.` : `So ${compare}.`,
  ];
}

async function checkDownload(path: string, keyPath: string | undefined): Promise<void> {
  const key = keyPath === undefined ? undefined : await readKey(keyPath);
  const verdict = await verifyFile(path, key);
  const { manifest, faults, unnamed } = verdict;
  const { site, from, to, files, after, through } = manifest;
  const title = `${site.name}, ${from} to ${to}`;
  if (faults.length > 0) {
    process.exitCode = 1;
    print([`${title}: FAILED.`, ...faults, ...(unnamed > 0 ? [`And ${unnamed} more.`] : [])]);
    return;
  }
  print([
    `${title}: ${files.length} files and ${through.seq - after.seq} events verified.`,
    `The log ends at event ${through.seq}, in ${through.hash}.`,
    ...assurance(verdict, key),
  ]);
}

export const verifyCommand = new Command('verify')
  .description("check each site's hash chain, and that its records follow from the log")
  .argument('[file]', 'check this audit download instead; it needs no server or database')
  .option('--key <file>', "the site's key, which must have signed that download")
  .addOption(new Option('--unlogged', 'list what the log does not cover, and why').conflicts('key'))
  .addOption(dataOption())
  .action(async (file: string | undefined, options: Options) => {
    if (file !== undefined) return checkDownload(file, options.key);
    if (options.key !== undefined) throw new UserError('Name the download that --key is to check.');
    return options.unlogged ? listUnlogged() : checkDatabase(options);
  });
