import { spawnSync } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';

// Node has no flock and names neither flag: O_EXLOCK on macOS, UV_FS_O_EXLOCK on Windows.
const LOCK_ON_OPEN =
  process.platform === 'win32' ? 0x1000_0000 : 0x20 | (constants.O_NONBLOCK ?? 0);

/**
 * Takes the kernel's lock on a file and returns its descriptor, or undefined if another has it.
 * The lock lasts until every copy of the descriptor is closed, so unlike a file with a process id
 * in it, it cannot go stale after `kill -9`, a reboot or a new container.
 */
export function tryLock(path: string): number | undefined {
  const flags = constants.O_RDONLY | constants.O_CREAT;
  if (process.platform === 'linux') return flock(openSync(path, flags, 0o600));
  try {
    return openSync(path, flags | LOCK_ON_OPEN, 0o600);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EAGAIN' || code === 'EBUSY') return undefined;
    throw error;
  }
}

function flock(fd: number): number | undefined {
  const result = spawnSync('flock', ['-n', '3'], { stdio: ['ignore', 'ignore', 'pipe', fd] });
  if (result.status === 0) return fd;
  closeSync(fd);
  if (result.status === 1 && result.stderr.length === 0) return undefined;
  throw result.error ?? new Error(`flock failed: ${result.stderr}`);
}
