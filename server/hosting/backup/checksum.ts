// A backup is a pg_dump archive, a line with its time, and a line with the SHA-256 of both. pg_restore
// ignores those, so the file can still be restored by hand; alone it would miss damage to the SQL.
import { createHash } from 'node:crypto';
import { type FileHandle, open } from 'node:fs/promises';
import { explainingFileErrors, UserError } from '../../platform/user-error.ts';
import { OLDEST_MAJOR } from '../cluster/programs.ts';

const ARCHIVE_MAGIC = 'PGDMP';
const LABEL = '\nShiftCheck backup, SHA-256 ';
const TRAILER_BYTES = LABEL.length + 64 + 1;
// The archive has a time of its own, but in no stated zone.
const TIME_LABEL = '\nTaken at ';
const TIME_BYTES = TIME_LABEL.length + new Date(0).toISOString().length;

export async function appendTime(archive: FileHandle, atMs: number): Promise<void> {
  await archive.write(TIME_LABEL + new Date(atMs).toISOString(), (await archive.stat()).size);
}

/** The backup holds all that was committed before this. One from 0.1.0 does not say. */
export function takenAtMs(file: string): Promise<number | undefined> {
  return reading(file, async (handle) => {
    const position = Math.max((await handle.stat()).size - TRAILER_BYTES - TIME_BYTES, 0);
    const line = await textAt(handle, position, TIME_BYTES);
    return line.startsWith(TIME_LABEL) ? Date.parse(line.slice(TIME_LABEL.length)) : undefined;
  });
}

export async function appendChecksum(archive: FileHandle): Promise<void> {
  const { size } = await archive.stat();
  await archive.write(await trailerFor(archive, size), size);
}

function reading<T>(file: string, read: (handle: FileHandle) => Promise<T>): Promise<T> {
  return explainingFileErrors(`Cannot read the backup ${file}`, async () => {
    const handle = await open(file);
    return read(handle).finally(() => handle.close());
  });
}

export function startsLikeBackup(file: string): Promise<boolean> {
  return reading(
    file,
    async (handle) => (await textAt(handle, 0, ARCHIVE_MAGIC.length)) === ARCHIVE_MAGIC,
  );
}

/** The oldest PostgreSQL whose pg_restore reads the file. Formats 1.15 and 1.16 came with 16 and 17. */
export function oldestReaderOf(file: string): Promise<number> {
  return reading(file, async (handle) => {
    const formatMinor = (await textAt(handle, ARCHIVE_MAGIC.length + 1, 1)).charCodeAt(0);
    return Math.max(OLDEST_MAJOR, formatMinor + 1);
  });
}

/** Refuses a file unless it is, byte for byte, what a backup wrote. */
export async function checkBackupFile(file: string): Promise<void> {
  if (!(await startsLikeBackup(file))) throw new UserError(`${file} is not a ShiftCheck backup.`);
  await reading(file, async (handle) => {
    const archiveBytes = Math.max((await handle.stat()).size - TRAILER_BYTES, 0);
    const trailer = await textAt(handle, archiveBytes, TRAILER_BYTES);
    if (!trailer.startsWith(LABEL)) {
      throw new UserError(`${file} is cut short, or was not made by "shiftcheck backup".`);
    }
    if (archiveBytes === 0 || trailer !== (await trailerFor(handle, archiveBytes))) {
      throw new UserError(`${file} is damaged: its checksum does not match.`);
    }
  });
}

async function trailerFor(handle: FileHandle, archiveBytes: number): Promise<string> {
  const hash = createHash('sha256');
  const archive = handle.createReadStream({ start: 0, end: archiveBytes - 1, autoClose: false });
  for await (const chunk of archive) hash.update(chunk);
  return `${LABEL}${hash.digest('hex')}\n`;
}

async function textAt(handle: FileHandle, position: number, length: number): Promise<string> {
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, position);
  return buffer.toString('latin1', 0, bytesRead);
}
