import { open } from 'node:fs/promises';

/** Makes a file's bytes, or a folder's list of names, survive a power cut. */
export async function flush(path: string): Promise<void> {
  const handle = await open(path, process.platform === 'win32' ? 'r+' : 'r');
  try {
    if (process.platform !== 'win32' || (await handle.stat()).isFile()) await handle.sync();
  } finally {
    await handle.close();
  }
}
