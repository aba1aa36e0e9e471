// Loading a dump whichever versions of PostgreSQL wrote it, read it and take it.
import { type ChildProcess, spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../../platform/user-error.ts';
import {
  findInstallations,
  type Installation,
  notInstalled,
  programPath,
} from '../cluster/programs.ts';
import { oldestReaderOf } from './checksum.ts';
import { finished, majorOfServer, PORTABLE, startClient } from './client-program.ts';

const OPTIONS = [...PORTABLE, '--no-comments', '--no-tablespaces'];
/** From version 17, pg_restore begins with this setting, and an older server refuses it. */
const NEWER_SETTING = { since: 17, line: /^SET transaction_timeout = 0;\r?\n/m };
const PREAMBLE_BYTES = 4096;

/** The pg_restore that can read the file, and of those the closest to the server's version. */
export async function readerFor(file: string, serverMajor = 0): Promise<Installation> {
  const needed = await oldestReaderOf(file);
  const able = findInstallations('pg_restore').filter(({ major }) => major >= needed);
  const reader = able.findLast(({ major }) => major >= serverMajor) ?? able[0];
  if (reader) return reader;
  const { message } = notInstalled(`pg_restore of PostgreSQL ${needed} or newer`);
  throw new UserError(
    `${file} cannot be read with the programs here. ${message} The database itself may stay older.`,
  );
}

function startScript(
  { binDir }: Installation,
  file: string,
  stdout: 'pipe' | 'ignore',
): ChildProcess {
  const args = [...OPTIONS, '--file=-', resolve(file)];
  return spawn(programPath(binDir, 'pg_restore'), args, { stdio: ['ignore', stdout, 'pipe'] });
}

/** Only the start is searched, so that no row's text can be taken for the setting. */
async function* withoutNewerSetting(script: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let preamble: string | undefined = '';
  const edited = (text: string): Buffer =>
    Buffer.from(text.replace(NEWER_SETTING.line, ''), 'latin1');
  for await (const chunk of script) {
    if (preamble === undefined) yield chunk;
    else preamble += chunk.toString('latin1');
    if (preamble && preamble.length >= PREAMBLE_BYTES) {
      yield edited(preamble);
      preamble = undefined;
    }
  }
  if (preamble) yield edited(preamble);
}

async function loadIntoOlderServer(reader: Installation, url: string, file: string): Promise<void> {
  const args = [
    '--no-psqlrc',
    '--quiet',
    '--single-transaction',
    '--set=ON_ERROR_STOP=1',
    '--set=VERBOSITY=terse',
    '--file=-',
  ];
  const script = startScript(reader, file, 'pipe');
  const psql = startClient(reader, 'psql', { url, args });
  const outcomes = await Promise.allSettled([
    finished('psql', psql),
    finished('pg_restore', script),
    script.stdout && psql.stdin && pipeline(script.stdout, withoutNewerSetting, psql.stdin),
  ]);
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

/** Loads a dump into an empty database. */
export async function loadDump(url: string, file: string): Promise<void> {
  const serverMajor = await majorOfServer(url);
  const reader = await readerFor(file, serverMajor);
  if (reader.major >= NEWER_SETTING.since && serverMajor < NEWER_SETTING.since) {
    return loadIntoOlderServer(reader, url, file);
  }
  const args = [...OPTIONS, '--single-transaction', resolve(file)];
  await finished('pg_restore', startClient(reader, 'pg_restore', { url, args }));
}

/** Unpacks every row of a dump, and loads none. */
export async function readThrough(file: string): Promise<void> {
  await finished('pg_restore', startScript(await readerFor(file), file, 'ignore'));
}
