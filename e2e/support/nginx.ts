import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../server/hosting/cluster/postmaster.ts';
import { waitFor } from '../../server/platform/wait-for.ts';
import { findProgram } from './browser-path.ts';

const SPOOLS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** Runs a real nginx on loopback, with `lines` in its one server and its defaults for all else. */
export async function startNginx(lines: string) {
  const dir = mkdtempSync(join(tmpdir(), 'shiftcheck-nginx-'));
  // Started by root, its workers are another user.
  chmodSync(dir, 0o755);
  const port = await freePort();
  writeFileSync(
    join(dir, 'nginx.conf'),
    `daemon off; pid nginx.pid; events {}
    http {
      access_log off;
      ${SPOOLS.map((name) => `${name}_temp_path ${name};`).join(' ')}
      server { listen 127.0.0.1:${port}; ${lines} }
    }`,
  );
  const args = ['-p', dir, '-c', 'nginx.conf', '-e', 'error.log'];
  const child = spawn(findProgram('nginx') ?? 'nginx', args, {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(child, 'exit');
  const url = `http://127.0.0.1:${port}`;
  const answers = waitFor(() => fetch(`${url}/healthz`).catch(() => undefined), 30_000);
  if (!((await Promise.race([answers, exited])) instanceof Response))
    throw new Error('nginx did not start.');
  return {
    url,
    async stop() {
      child.kill();
      await exited;
      rmSync(dir, { recursive: true });
    },
  };
}
