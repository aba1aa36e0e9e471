// Fixtures for tests that run the built command themselves.
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from '../../e2e/support/fixtures.ts';
import { MAIN, runShiftCheck, type ServerProcess } from '../../e2e/support/server-process.ts';
import { serverBench } from '../../server/hosting/cluster/testing/servers.ts';

interface Fixtures {
  folder: string;
  bench: ReturnType<typeof serverBench>;
  /** Starts a server on a free port, and stops it after the test. */
  serve: typeof runShiftCheck;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), 'shiftcheck command-'));
    await use(folder);
    await rm(folder, { recursive: true });
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above.
  bench: async ({}, use) => {
    const bench = serverBench();
    await use(bench);
    await bench.close();
  },

  // It names the folder so that it stops before the folder is removed.
  serve: async ({ folder: _ }, use) => {
    const started: ServerProcess[] = [];
    await use(async (args, env, main) => {
      const server = await runShiftCheck([...args, '--port', '0'], env, main);
      started.push(server);
      return server;
    });
    await Promise.all(started.map((server) => server.stop()));
  },
});

/** Runs a command that ends by itself. */
export function shiftcheck(args: string[], env: Record<string, string> = {}, main = MAIN) {
  const options = { env: { ...process.env, DATABASE_URL: '', ...env }, timeout: 120_000 };
  return new Promise<{ ok: boolean; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [main, ...args], options, (error, stdout, stderr) =>
      resolve({ ok: !error, stdout, stderr }),
    );
  });
}

export function logLines(server: ServerProcess) {
  return server
    .logs()
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
