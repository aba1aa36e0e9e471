import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../platform/user-error.ts';
import { waitFor } from '../../platform/wait-for.ts';
import { type Folder, readPidFile } from './folder.ts';
import { interrupt, type Launched, launch, OUR_MARK } from './launch.ts';
import type { Installation } from './programs.ts';

export const HOST = '127.0.0.1';
const PORT_ATTEMPTS = 3;
const RESTART_PAUSE_MS = 1000;

// On the command line, where no edit of postgresql.conf can weaken them.
const SETTINGS = [
  OUR_MARK,
  `--listen_addresses=${HOST}`,
  '--unix_socket_directories=',
  '--fsync=on',
  '--synchronous_commit=on',
  '--full_page_writes=on',
  // WAL that a copy has yet to take is let go beyond this, so a copy that is gone fills no disk.
  '--max_slot_wal_keep_size=1GB',
  // Each page's first change after a checkpoint is logged whole, and the copy keeps that for a week.
  '--checkpoint_timeout=30min',
  '--wal_compression=on',
  '--log_checkpoints=off',
  // A failed statement can hold a secret or a site's data.
  '--log_min_error_statement=panic',
];

export type Postmaster = { port: number; stop(): Promise<void> };

/** Runs the cluster on a free port, and again on that port whenever it dies, until stopped. */
export async function runPostmaster(
  folder: Folder,
  installation: Installation,
  overrides: string[],
): Promise<Postmaster> {
  const startOn = (port: number): Promise<Launched> =>
    start(folder, installation, [`--port=${port}`, ...SETTINGS, ...overrides]);
  const first = await startOnFreePort(startOn);
  const stopping = new AbortController();
  const stopAsked = once(stopping.signal, 'abort');

  async function supervise(): Promise<void> {
    let running: Launched | undefined = first.running;
    while (running) {
      await Promise.race([running.ended, stopAsked]);
      if (stopping.signal.aborted) return shutDown(installation, running);
      running = await restart();
    }
  }

  async function restart(): Promise<Launched | undefined> {
    while (!stopping.signal.aborted) {
      try {
        return await startOn(first.port);
      } catch (error) {
        process.emitWarning(error as Error);
        await sleep(RESTART_PAUSE_MS);
      }
    }
    return undefined;
  }

  const supervised = supervise();
  return {
    port: first.port,
    stop: () => {
      stopping.abort();
      return supervised;
    },
  };
}

async function startOnFreePort(
  startOn: (port: number) => Promise<Launched>,
): Promise<{ port: number; running: Launched }> {
  for (let attempt = 1; ; attempt++) {
    const port = await freePort();
    try {
      return { port, running: await startOn(port) };
    } catch (error) {
      // Another program can take the port between our look and PostgreSQL's bind.
      if (attempt === PORT_ATTEMPTS || !String(error).includes('could not bind')) throw error;
    }
  }
}

async function start(
  folder: Folder,
  installation: Installation,
  settings: string[],
): Promise<Launched> {
  const running = await launch(folder, installation, 'postgres', () => {
    // A copied folder often has wider permissions than PostgreSQL accepts.
    chmodSync(folder.clusterDir, 0o700);
    return { dir: folder.clusterDir, args: (dir) => ['-D', dir, ...settings] };
  });
  let ended = false;
  void running.ended.then(() => {
    ended = true;
  });
  // Recovery after a crash takes as long as it takes.
  const ready = await waitFor(() => {
    if (ended) return false;
    const state = readPidFile(folder);
    return state?.ready && state.pid === running.child.pid ? true : undefined;
  }, Number.POSITIVE_INFINITY);
  if (!ready) {
    throw new UserError(`PostgreSQL could not start in ${folder.clusterDir}:\n${running.output()}`);
  }
  return running;
}

async function shutDown(installation: Installation, { child, ended }: Launched): Promise<void> {
  const alive = child.exitCode === null && child.signalCode === null;
  if (alive && child.pid) interrupt(installation, child.pid);
  await ended;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
