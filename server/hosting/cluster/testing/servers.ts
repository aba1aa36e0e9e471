// PostgreSQL servers and a PgBouncer for tests to crash, promote and pool through, on loopback.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { waitFor } from '../../../platform/wait-for.ts';
import { connected } from '../../backup/database.ts';
import { accountFor } from '../account.ts';
import { freePort, HOST } from '../postmaster.ts';
import { findInstallations, programEnv } from '../programs.ts';

export function query(url: string, text: string) {
  return connected(url, (sql) => sql.unsafe(text));
}

/** A folder to run servers in. `close` ends them all and removes it. */
export function serverBench() {
  const dir = mkdtempSync(join(tmpdir(), 'shiftcheck-servers-'));
  const options = { ...accountFor(dir), cwd: dir, env: programEnv() };
  const binDir =
    findInstallations('pg_basebackup').find((each) => existsSync(join(each.binDir, 'postgres')))
      ?.binDir ?? '';
  const run = (name: string, ...args: string[]) =>
    promisify(execFile)(join(binDir, name), args, options);
  const crashes: (() => Promise<unknown>)[] = [];

  /** Gives the function that ends it at once, with no chance to write what it holds in memory. */
  async function launch(program: string, args: string[], url: string) {
    const child = spawn(program, args, { ...options, stdio: 'ignore' });
    const exited = once(child, 'exit');
    const crash = () => {
      child.kill(program.endsWith('postgres') ? 'SIGQUIT' : 'SIGKILL');
      return exited;
    };
    crashes.push(crash);
    if (!(await waitFor(() => query(url, 'select').catch(() => undefined), 60_000))) {
      throw new Error(`${program} did not start.`);
    }
    return crash;
  }

  async function runPostgres(name: string, settings: string[]) {
    const port = await freePort();
    const url = `postgres://postgres@${HOST}:${port}/postgres`;
    const args = [
      '-D',
      name,
      `--port=${port}`,
      `--listen_addresses=${HOST}`,
      '-k',
      '',
      ...settings,
    ];
    const start = () => launch(join(binDir, 'postgres'), args, url);
    return { port, url, start, crash: await start() };
  }

  return {
    async primary(...settings: string[]) {
      await run(
        'initdb',
        '--no-sync',
        '--auth=trust',
        '--username=postgres',
        '-E',
        'UTF8',
        'primary',
      );
      return runPostgres('primary', settings);
    },
    async replicaOf({ url }: { url: string }) {
      await run(
        'pg_basebackup',
        '-d',
        url,
        '-D',
        'replica',
        '-R',
        '--checkpoint=fast',
        '--no-sync',
      );
      return runPostgres('replica', []);
    },
    /** Gives the URL of the same database through PgBouncer in transaction mode. */
    async pool(program: string, databaseUrl: string) {
      const url = new URL(databaseUrl);
      const port = await freePort();
      writeFileSync(join(dir, 'users.txt'), `"${url.username}" "${url.password}"\n`);
      const settings = [
        '[databases]',
        `* = host=${url.hostname} port=${url.port}`,
        '[pgbouncer]',
        `listen_addr = ${HOST}`,
        `listen_port = ${port}`,
        'unix_socket_dir =',
        'auth_type = scram-sha-256',
        'auth_file = users.txt',
        'pool_mode = transaction',
      ];
      writeFileSync(join(dir, 'pgbouncer.ini'), settings.join('\n'));
      url.port = String(port);
      await launch(program, ['pgbouncer.ini'], url.href);
      return url.href;
    },
    async close() {
      await Promise.all(crashes.map((crash) => crash()));
      rmSync(dir, { recursive: true });
    },
  };
}
