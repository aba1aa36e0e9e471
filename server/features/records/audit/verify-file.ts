import { readFile } from 'node:fs/promises';
import { unzipSync } from 'fflate';
import { chainFaults } from '../../../core/log/check-chain.ts';
import type { LogEvent } from '../../../core/log/tables.ts';
import { sha256Sync } from '../../../platform/secrets.ts';
import { UserError } from '../../../platform/user-error.ts';
import { hashManifest, LOG_FOLDER, MANIFEST, type Manifest, manifestSchema } from './manifest.ts';

/** Both are far above what a download holds. */
const MAX_FILES = 5000;
const MAX_UNPACKED_BYTES = 2 ** 31;

export interface FileVerdict {
  manifest: Manifest;
  /** A sentence for each thing that is wrong. */
  faults: string[];
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function namesIn(zip: Uint8Array): string[] {
  const names: string[] = [];
  unzipSync(zip, {
    filter({ name }) {
      if (names.push(name) > MAX_FILES) throw new RangeError('Too many files');
      return false;
    },
  });
  return names.filter((name) => !name.endsWith('/'));
}

/** Gives nothing for a file that is absent or cannot be unpacked. */
function unpack(zip: Uint8Array, wanted: string): Uint8Array | undefined {
  return attempt(
    () =>
      unzipSync(zip, {
        filter: ({ name, originalSize }) => name === wanted && originalSize < MAX_UNPACKED_BYTES,
      })[wanted],
  );
}

function textOf(zip: Uint8Array, name: string): string {
  return attempt(() => new TextDecoder().decode(unpack(zip, name))) ?? '';
}

/** A line that is no event is passed over, and so is named as the event that it should have been. */
async function* eventsIn(zip: Uint8Array, { files }: Manifest): AsyncGenerator<LogEvent> {
  for (const { name } of files.filter((file) => file.name.startsWith(LOG_FOLDER))) {
    for (const line of textOf(zip, name).split('\n')) {
      const event = attempt(() => JSON.parse(line));
      if (event?.request === null || typeof event?.request === 'string') yield event;
    }
  }
}

function fileFaults(zip: Uint8Array, names: string[], { files }: Manifest): string[] {
  const faults: string[] = [];
  for (const { name, sha256 } of files) {
    const bytes = unpack(zip, name);
    if (!names.includes(name)) faults.push(`${name} is missing.`);
    else if (!bytes || sha256Sync(bytes) !== sha256) faults.push(`${name} has been altered.`);
  }
  const expected = new Set([MANIFEST, ...files.map(({ name }) => name)]);
  // Deleting each name as it is met also catches a second file of the same name.
  for (const name of names) if (!expected.delete(name)) faults.push(`${name} has been added.`);
  return faults;
}

/** Checks an audit download against its own manifest, with no database. */
export async function verifyFile(path: string): Promise<FileVerdict> {
  const zip = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`Cannot read ${path} (${code}).`);
  });
  const refusal = (why: string): UserError =>
    new UserError(`${path} is not a whole audit download from ShiftCheck: ${why}.`);
  const names = attempt(() => namesIn(zip));
  if (!names) throw refusal('it is no zip file, or it was cut short');
  if (!names.includes(MANIFEST)) throw refusal(`it has no ${MANIFEST}`);
  const manifest = attempt(() => manifestSchema.parse(JSON.parse(textOf(zip, MANIFEST))));
  if (!manifest || manifest.files.length > MAX_FILES) {
    throw refusal(`its ${MANIFEST} is damaged, or of another kind`);
  }

  const faults = fileFaults(zip, names, manifest);
  if (attempt(() => hashManifest(manifest)) !== manifest.sha256) {
    faults.unshift(`${MANIFEST} has been altered.`);
  }
  const { value: broken } = await chainFaults(
    eventsIn(zip, manifest),
    manifest.after,
    manifest.through,
  ).next();
  if (broken) faults.push(`Event ${broken.seq} ${broken.what}.`);
  return { manifest, faults };
}
