// Deciding whether the folder that --copy-to names may be written to.
import { mkdir, readdir, realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { restoreCommandLine } from '../../../shared/storage/restore-command.ts';
import { unlessMissing } from '../backup/dumps.ts';
import { tryLock } from '../cluster/file-lock.ts';
import { closeToOthers } from '../cluster/owner-only.ts';
import { COPY_FOLDER, OWNER_FILE, readJson } from './contents.ts';
import { Fault } from './fault.ts';
import { UNFINISHED, writeJson } from './write-whole.ts';

const LOCK_FILE = 'lock';
const ownerSchema = z.object({ installation: z.string() });

export interface Claim {
  dir: string;
  installation: string;
  /** Undefined with DATABASE_URL. */
  dataDir: string | undefined;
  /** Where the disk was mounted when a copy was last found in `dir`. */
  mountPoint: string | null;
  /** False while a copy that has just vanished may yet come back. */
  mayBeginAgain: boolean;
}

export interface Place {
  root: string;
  mountPoint: string;
  device: number;
  /** Throws once the folder is no longer the one that was claimed. */
  confirm(): Promise<void>;
}

/** The root of the disk that `path` is on, or would be on if it were made. */
async function mountPointOf(path: string): Promise<string> {
  let dir = await realpath(path).catch(unlessMissing);
  if (dir === undefined) return dirname(path) === path ? path : mountPointOf(dirname(path));
  const { dev } = await stat(dir);
  while (dirname(dir) !== dir && (await stat(dirname(dir))).dev === dev) dir = dirname(dir);
  return dir;
}

async function makeOneFolder(dir: string): Promise<void> {
  await mkdir(dir, { mode: 0o700 }).catch(async (error: unknown) => {
    if (!(await stat(dir).catch(unlessMissing))) throw error;
  });
}

async function makeRoot(root: string, { dir, mountPoint, mayBeginAgain }: Claim): Promise<void> {
  // A disk that is not mounted leaves an empty folder on the disk above it.
  if (mountPoint && (await mountPointOf(dir)).length < mountPoint.length) {
    throw new Fault(
      'gone',
      `Nothing is mounted at ${mountPoint}. Mount it, or make the folder ${root} to copy there as it is.`,
    );
  }
  // A missing parent is a disk that is away or a slip in typing, so no more than `dir` is ever made.
  if (!(await stat(dirname(dir)).catch(unlessMissing))) {
    throw new Fault(
      'gone',
      `There is no folder ${dirname(dir)}. Mount it or make it, or correct --copy-to.`,
    );
  }
  if (!mayBeginAgain) throw new Fault('gone', `${root} is no longer there.`);
  await makeOneFolder(dir);
  // A folder with other files in it, or of another owner, stays as open as it was.
  const isOurs = (await stat(dir)).uid === process.getuid?.();
  if (isOurs && (await readdir(dir)).length === 0) await keepPrivate(dir).catch(() => {});
  await makeOneFolder(root);
}

/** Some file systems take their modes from how they are mounted, and ignore or refuse a change. */
async function keepPrivate(dir: string): Promise<void> {
  const isOpen = async (): Promise<boolean> => ((await stat(dir)).mode & 0o077) !== 0;
  if (process.platform === 'win32') return closeToOthers(dir);
  try {
    if (await isOpen()) closeToOthers(dir);
  } catch {
    // The next line says what is wrong.
  }
  if (await isOpen()) {
    throw new Fault(
      'exposed',
      `Other users could read ${dir}. Mount it for one user alone: dir_mode=0700 for a Windows share, umask=077 for FAT or NTFS.`,
    );
  }
}

async function refuseForeign(
  root: string,
  { dir, installation, dataDir }: Claim,
): Promise<boolean> {
  const owner = await readJson(join(root, OWNER_FILE), ownerSchema);
  if (owner?.installation === installation) return true;
  const names = await readdir(root);
  if (names.every((name) => name === LOCK_FILE || name === OWNER_FILE + UNFINISHED)) return false;
  throw new Fault(
    'foreign',
    owner
      ? `${dir} holds the copy of another installation, and is left alone. To bring that one back, stop the server and run:\n  ${restoreCommandLine(dir, dataDir)}\nOtherwise choose another folder.`
      : `${root} holds files that are not this installation's copy, and is left alone.`,
  );
}

/** The lock lasts until this process ends. A share that has no locks is used without. */
function isLockedByAnother(root: string): boolean {
  try {
    return tryLock(join(root, LOCK_FILE)) === undefined;
  } catch {
    return false;
  }
}

export async function claimPlace(claim: Claim): Promise<Place> {
  const root = join(claim.dir, COPY_FOLDER);
  if (!(await stat(root).catch(unlessMissing))) await makeRoot(root, claim);
  const isMarked = await refuseForeign(root, claim);
  await keepPrivate(root);
  if (!isMarked) await writeJson(join(root, OWNER_FILE), { installation: claim.installation });
  const mountPoint = await mountPointOf(root);
  const { dev } = await stat(root);
  if (isLockedByAnother(root)) {
    throw new Fault('in_use', `Another running server is copying to ${claim.dir}.`);
  }
  return {
    root,
    mountPoint,
    device: dev,
    async confirm() {
      const owner = await readJson(join(root, OWNER_FILE), ownerSchema);
      if (owner?.installation !== claim.installation || (await stat(root)).dev !== dev) {
        throw new Fault('gone', `${root} is no longer there.`);
      }
    },
  };
}
