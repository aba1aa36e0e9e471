import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { explainingFileErrors, UserError } from '../../platform/user-error.ts';
import { flush } from '../cluster/flush.ts';
import { appendChecksum, appendTime, startsLikeBackup } from './checksum.ts';
import { runPgDump } from './client-program.ts';
import { contentsOf, databaseName } from './database.ts';
import { filesIn } from './dumps.ts';

/** Removes what killed backups to the same file have left. */
async function clearPartials(file: string): Promise<void> {
  for (const { path, parts } of await filesIn(dirname(file), /^(.+)\.[\da-f]{8}\.partial$/)) {
    if (parts[0] === basename(file)) await rm(path, { force: true });
  }
}

/** Writes one consistent snapshot, also while a server runs. `file` appears whole or not at all. */
export async function backUp(url: string, file: string, signal?: AbortSignal): Promise<void> {
  if ((await contentsOf(url)) !== 'shiftcheck') {
    throw new UserError(`The database "${databaseName(url)}" holds no ShiftCheck data to back up.`);
  }
  await explainingFileErrors(`Cannot write the backup ${file}`, async () => {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing?.isFile() === false) {
      throw new UserError(`${file} is not a file. Name the file to write, such as backup.dump.`);
    }
    if (existing?.size && !(await startsLikeBackup(file))) {
      throw new UserError(`${file} exists and is not a backup. It was left alone.`);
    }
    await clearPartials(file);
    const partial = `${file}.${randomBytes(4).toString('hex')}.partial`;
    try {
      await writeArchive(url, partial, signal);
      await rename(partial, file);
    } finally {
      await rm(partial, { force: true });
    }
    await flush(dirname(file));
  });
}

async function writeArchive(url: string, path: string, signal?: AbortSignal): Promise<void> {
  const archive = await open(path, 'wx+', 0o600);
  try {
    const args = ['--format=custom'];
    const begunAtMs = Date.now();
    await runPgDump({ url, args, stdoutFd: archive.fd, signal });
    await appendTime(archive, begunAtMs);
    await appendChecksum(archive);
    await archive.sync();
  } finally {
    await archive.close();
  }
}
