import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { flush } from '../cluster/flush.ts';

/** What a killed process leaves under this suffix is cleared by the next. */
export const UNFINISHED = '.unfinished';

/** Writes a file that appears whole or not at all. `write` may give another name for it. */
export async function writeWhole(
  path: string,
  write: (file: FileHandle) => Promise<string | undefined>,
): Promise<void> {
  const unfinished = path + UNFINISHED;
  try {
    const file = await open(unfinished, 'w', 0o600);
    let finalPath: string;
    try {
      finalPath = (await write(file)) ?? path;
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(unfinished, finalPath);
  } finally {
    await rm(unfinished, { force: true });
  }
  await flush(dirname(path));
}

export function writeJson(path: string, value: object): Promise<void> {
  return writeWhole(path, async (file) => void (await file.writeFile(JSON.stringify(value))));
}
