import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { UserError } from '../../platform/user-error.ts';
import { findInstallations, notInstalled, programPath } from '../cluster/programs.ts';
import { connected, parseDatabaseUrl } from './database.ts';

// A URL can also carry options for the server's driver, which these programs would refuse.
const LIBPQ_OPTION =
  /^(host|port|user|options|connect_timeout|channel_binding|ssl(mode|cert|key|rootcert|crl))$/;

type Run = { url: string; args: string[]; stdoutFd?: number; signal?: AbortSignal };

/** Runs pg_dump or pg_restore against a database. */
export async function runClientProgram(
  name: 'pg_dump' | 'pg_restore',
  { url, args, stdoutFd, signal }: Run,
): Promise<void> {
  const serverMajor = await majorOfServer(url);
  // An older program refuses the server, and a newer one may write SQL that the server lacks.
  const closest = findInstallations(name).findLast(({ major }) => major >= serverMajor);
  if (!closest) throw notInstalled(`${name} of PostgreSQL ${serverMajor} or newer`);

  const { address, password } = splitPassword(url);
  const child = spawn(
    programPath(closest.binDir, name),
    [`--dbname=${address}`, '--no-password', '--no-owner', '--no-privileges', ...args],
    {
      env: { ...process.env, ...(password && { PGPASSWORD: password }) },
      stdio: ['ignore', stdoutFd ?? 'ignore', 'pipe'],
      signal,
    },
  );
  const [[exitCode], complaint] = await Promise.all([
    once(child, 'close'),
    child.stderr ? text(child.stderr) : '',
  ]);
  if (exitCode !== 0) throw new UserError(`${name} failed. ${complaint}`.trim());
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

function majorOfServer(url: string): Promise<number> {
  return connected(url, async (sql) => {
    const [row] = await sql`select current_setting('server_version_num')::int / 10000 as major`;
    return Number(row?.major);
  });
}
