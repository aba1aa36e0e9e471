import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { withTlsSettings } from '../../platform/database-url.ts';
import { UserError } from '../../platform/user-error.ts';
import {
  findInstallations,
  type Installation,
  notInstalled,
  type ProgramName,
  programEnv,
  programPath,
} from '../cluster/programs.ts';
import { connected, parseDatabaseUrl } from './database.ts';

// A URL can also carry options for the server's driver, which these programs would refuse.
const LIBPQ_OPTION =
  /^(host|port|user|options|connect_timeout|channel_binding|ssl(mode|cert|key|rootcert|crl))$/;

export const PORTABLE = ['--no-owner', '--no-privileges'];

type Run = { url: string; args: string[]; stdoutFd?: number; signal?: AbortSignal };

/** The oldest installation that will do, since a newer one may write what an older cannot read. */
export function oldestFrom(name: ProgramName, oldestMajor: number): Installation {
  const found = findInstallations(name).findLast(({ major }) => major >= oldestMajor);
  if (!found) throw notInstalled(`${name} of PostgreSQL ${oldestMajor} or newer`);
  return found;
}

/** Starts one of PostgreSQL's programs on a database. Its standard input is a pipe. */
export function startClient(
  { binDir }: Installation,
  name: ProgramName,
  { url, args, stdoutFd, signal }: Run,
  env = process.env,
): ChildProcess {
  const { address, password } = splitPassword(withTlsSettings(url, env));
  return spawn(programPath(binDir, name), [`--dbname=${address}`, '--no-password', ...args], {
    env: { ...env, ...(password && { PGPASSWORD: password }) },
    stdio: ['pipe', stdoutFd ?? 'ignore', 'pipe'],
    signal,
  });
}

/** Waits for a program, and throws what it complained of if it failed. */
export async function finished(what: string, child: ChildProcess): Promise<void> {
  const [[exitCode], complaint] = await Promise.all([
    once(child, 'close'),
    child.stderr ? text(child.stderr) : '',
  ]);
  if (exitCode !== 0) throw new UserError(`${what} failed. ${complaint}`.trim());
}

export async function runPgDump(run: Run): Promise<void> {
  // An older program refuses the server.
  const installation = oldestFrom('pg_dump', await majorOfServer(run.url));
  const args = [...PORTABLE, ...run.args];
  await finished('pg_dump', startClient(installation, 'pg_dump', { ...run, args }));
}

/** For the private cluster, which no PG setting in the environment is meant for. */
export async function runReplicationProgram(
  name: 'pg_basebackup' | 'pg_receivewal',
  run: Run,
): Promise<void> {
  const installation = oldestFrom(name, await majorOfServer(run.url));
  await finished(name, startClient(installation, name, run, programEnv()));
}

/** Every user of the machine can read a command line, so the password goes separately. */
export function splitPassword(url: string): { address: string; password: string } {
  const address = parseDatabaseUrl(url);
  const password = address.searchParams.get('password') ?? decodeURIComponent(address.password);
  address.password = '';
  address.search = [...address.searchParams]
    .filter(([option]) => LIBPQ_OPTION.test(option))
    .map(([option, value]) => `${option}=${encodeURIComponent(value)}`)
    .join('&');
  return { address: address.href, password };
}

export function majorOfServer(url: string): Promise<number> {
  return connected(url, async (sql) => {
    const [row] = await sql`select current_setting('server_version_num')::int / 10000 as major`;
    return Number(row?.major);
  });
}
