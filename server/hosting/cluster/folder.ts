import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const PASSWORD_FILE = 'shiftcheck-password';

/** Where a private cluster keeps its files. */
export type Folder = {
  dataDir: string;
  clusterDir: string;
  logFile: string;
  /** Held by the one ShiftCheck process that runs the cluster. */
  ownerLock: string;
  /** Inherited by every PostgreSQL process, so it is free only when the last has ended. */
  programsLock: string;
};

export function folderIn(path: string): Folder {
  const dataDir = resolve(path);
  return {
    dataDir,
    clusterDir: join(dataDir, 'postgres'),
    logFile: join(dataDir, 'postgres.log'),
    ownerLock: join(dataDir, 'shiftcheck.lock'),
    programsLock: join(dataDir, 'postgres.lock'),
  };
}

/** The text of one of the cluster's files, or undefined when there is no such file. */
export function readClusterFile(folder: Folder, name: string): string | undefined {
  try {
    return readFileSync(join(folder.clusterDir, name), 'utf8').trim();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** What the latest postmaster wrote about itself. It may have died since. */
export function readPidFile(
  folder: Folder,
): { pid: number; port: number; ready: boolean } | undefined {
  const lines = readClusterFile(folder, 'postmaster.pid')?.split(/\r?\n/) ?? [];
  const pid = Number(lines[0]);
  return pid > 0 ? { pid, port: Number(lines[3]), ready: lines[7] === 'ready' } : undefined;
}
