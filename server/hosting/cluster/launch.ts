import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { closeSync, fstatSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../platform/user-error.ts';
import { waitFor } from '../../platform/wait-for.ts';
import { accountFor } from './account.ts';
import { tryLock } from './file-lock.ts';
import { type Folder, readClusterFile, readPidFile } from './folder.ts';
import { type Installation, programEnv, programPath } from './programs.ts';

const LEFTOVER_TIMEOUT_MS = 60_000;

/** Among a postmaster's options, this tells ours from one that a person started by hand. */
export const OUR_MARK = '--cluster_name=shiftcheck';

// Runs a program beside a watcher that interrupts it when the pipe from Node closes, which the
// kernel does however Node ends. Windows ends a process's children by itself.
const TETHER =
  'exec 5<&0; (read _ <&5; kill -INT $$) 3<&- 4<&- >&- 2>&- & exec "$@" </dev/null 5<&-';

export type Launched = {
  child: ChildProcess;
  /** Resolves to whether the program succeeded. */
  ended: Promise<boolean>;
  output(): string;
};

/**
 * Starts a PostgreSQL program once every earlier one has ended.
 * `prepare` runs only then; its `args` is given the path by which the program can reach `dir`.
 */
export async function launch(
  folder: Folder,
  installation: Installation,
  name: 'initdb' | 'postgres',
  prepare: () => { dir: string; args(dir: string): string[] },
): Promise<Launched> {
  const lockFd = await endLeftovers(folder, installation);
  const opened = [lockFd];
  try {
    const { dir, args } = prepare();
    const account = accountFor(dir);
    const logFd = openSync(folder.logFile, 'a', 0o600);
    opened.push(logFd);
    const logStart = fstatSync(logFd).size;
    // Linux can hand over the open folder, for an account that may not enter its parents.
    const dirFd = account && process.platform === 'linux' ? openSync(dir, 'r') : undefined;
    if (dirFd !== undefined) opened.push(dirFd);

    const program = programPath(installation.binDir, name);
    const programArgs = args(dirFd === undefined ? dir : '/proc/self/fd/3');
    const tethered = process.platform !== 'win32';
    const child = spawn(
      tethered ? '/bin/sh' : program,
      tethered ? ['-c', TETHER, name, program, ...programArgs] : programArgs,
      {
        ...account,
        cwd: '/',
        env: programEnv(),
        // Out of Ctrl-C's reach, so that the server can finish its requests first.
        detached: tethered,
        stdio: ['pipe', logFd, logFd, dirFd ?? 'ignore', lockFd],
      },
    );
    return {
      child,
      ended: new Promise((resolve) => {
        child.once('exit', (code) => resolve(code === 0)).once('error', () => resolve(false));
      }),
      output: () => readFileSync(folder.logFile).subarray(logStart).toString().trim(),
    };
  } finally {
    for (const fd of opened) closeSync(fd);
  }
}

/** Asks a postmaster for a fast shutdown. It is no error if it has already gone. */
export function interrupt(installation: Installation, pid: number): void {
  if (process.platform === 'win32') {
    spawnSync(programPath(installation.binDir, 'pg_ctl'), ['kill', 'INT', String(pid)]);
    return;
  }
  try {
    process.kill(pid, 'SIGINT');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** Ends what a crash left running, and returns the lock that proves nothing is. */
async function endLeftovers(folder: Folder, installation: Installation): Promise<number> {
  const ours = readClusterFile(folder, 'postmaster.opts')?.includes(OUR_MARK);
  let lockFd = tryLock(folder.programsLock);
  if (lockFd === undefined) {
    const leftover = readPidFile(folder);
    if (ours && leftover) interrupt(installation, leftover.pid);
    lockFd = await waitFor(() => tryLock(folder.programsLock), LEFTOVER_TIMEOUT_MS);
  }
  if (lockFd === undefined) {
    throw new UserError(
      `PostgreSQL processes from an earlier start still use ${folder.clusterDir}. End them and start again.`,
    );
  }
  // PostgreSQL would refuse to start if the dead postmaster's id had passed to another process.
  if (ours) rmSync(join(folder.clusterDir, 'postmaster.pid'), { force: true });
  return lockFd;
}
