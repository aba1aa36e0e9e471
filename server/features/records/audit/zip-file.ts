import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';

/** Both are far above what a download holds. */
const MAX_FILES = 50_000;
const MAX_UNPACKED_BYTES = 16e9;
/** The most that is held at once: a file that is read whole, or one line. */
const MAX_HELD_BYTES = 32e6;
const UTF8_NAME_FLAG = 0x800;

/** A sound zip that will not be read. Its message says why, for users. */
export class RefusedZip extends Error {}

/** A zip that is read from the disk in pieces. A file that is absent or damaged gives nothing. */
export interface OpenZip {
  /** Of its files, with any that occurs twice. */
  names: string[];
  bytes(name: string): Promise<Buffer | undefined>;
  sha256(name: string): Promise<string | undefined>;
  /** They end early at any damage. */
  lines(name: string): AsyncGenerator<string>;
  close(): void;
}

/** A download's names are in UTF-8, and `zip` does not say so when it packs them again. */
function nameOf({ fileNameRaw, extraFields }: Entry): string {
  return yauzl.getFileNameLowLevel(UTF8_NAME_FLAG, fileNameRaw, extraFields, false);
}

async function entriesOf(zip: ZipFile): Promise<Entry[]> {
  if (zip.entryCount > MAX_FILES) throw new RefusedZip(`it has over ${MAX_FILES} files`);
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  if (entries.reduce((sum, each) => sum + each.uncompressedSize, 0) > MAX_UNPACKED_BYTES) {
    throw new RefusedZip(`it unpacks to over ${MAX_UNPACKED_BYTES / 1e9} GB`);
  }
  if (!entries.every((entry) => entry.canDecodeFileData())) {
    throw new RefusedZip('it has been packed again, with a password or by another method');
  }
  return entries.filter(({ fileName }) => !fileName.endsWith('/'));
}

/** yauzl refuses a file that is longer than it claims, whose end could otherwise go unchecked. */
export async function openZip(path: string): Promise<OpenZip> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  const entries = await entriesOf(zip).catch((error) => {
    zip.close();
    throw error;
  });
  const byName = new Map(entries.map((entry) => [nameOf(entry), entry]));

  async function read(name: string, maxBytes = Infinity): Promise<Readable> {
    const entry = byName.get(name);
    if (!entry || entry.uncompressedSize > maxBytes) throw new Error(`Cannot read ${name}`);
    return zip.openReadStreamPromise(entry);
  }

  async function hash(stream: Readable): Promise<string> {
    const sum = createHash('sha256');
    for await (const piece of stream) sum.update(piece);
    return sum.digest('hex');
  }

  return {
    names: entries.map(nameOf),
    bytes: (name) =>
      read(name, MAX_HELD_BYTES)
        .then(buffer)
        .catch(() => undefined),
    sha256: (name) =>
      read(name)
        .then(hash)
        .catch(() => undefined),
    async *lines(name) {
      let line = '';
      try {
        for await (const text of (await read(name)).setEncoding('utf8')) {
          const [rest, ...later]: string[] = text.split('\n');
          line += rest;
          for (const next of later) {
            yield line;
            line = next;
          }
          if (line.length > MAX_HELD_BYTES) return;
        }
      } catch {
        return;
      }
      yield line;
    },
    close: () => zip.close(),
  };
}
