import type { KeyObject } from 'node:crypto';
import { chainFaults } from '../../../core/log/check-chain.ts';
import type { LogEvent } from '../../../core/log/tables.ts';
import { sha256Sync } from '../../../platform/secrets.ts';
import { UserError } from '../../../platform/user-error.ts';
import {
  hashManifest,
  LOG_FOLDER,
  MANIFEST,
  type Manifest,
  manifestSchema,
  UNSIGNED_FORMAT,
} from './manifest.ts';
import { isSignedBy, SIGNATURE, SUMS, sumOf, sumsOf } from './signature.ts';
import { type OpenZip, openZip, RefusedZip } from './zip-file.ts';

export const MAX_NAMED_FAULTS = 100;
/** Some browsers unpack a download unasked, and people then zip its folder again. */
const AS_SAVED = 'Name the zip file as it was downloaded';

export interface FileVerdict {
  manifest: Manifest;
  /** Whether it says that it is. Only a kept key shows by whom. */
  signed: boolean;
  /** A sentence for each thing that is wrong, and how many more there are. */
  faults: string[];
  unnamed: number;
}

type Faults = AsyncGenerator<string>;

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A line that is no event is passed over, and so is named as the event that it should have been. */
async function* eventsIn(zip: OpenZip, { files }: Manifest): AsyncGenerator<LogEvent> {
  for (const { name } of files.filter((file) => file.name.startsWith(LOG_FOLDER))) {
    for await (const line of zip.lines(name)) {
      const event = attempt(() => JSON.parse(line));
      const hasRequest = event?.request === null || typeof event?.request === 'string';
      if (hasRequest && Number.isInteger(event.seq)) yield event;
    }
  }
}

async function* eventFaults(zip: OpenZip, manifest: Manifest): Faults {
  const faults = chainFaults(eventsIn(zip, manifest), manifest.after, manifest.through);
  for await (const { seq, what } of faults) yield `Event ${seq} ${what}.`;
}

async function* fileFaults(zip: OpenZip, manifest: Manifest, unlisted: string[]): Faults {
  if (attempt(() => hashManifest(manifest)) !== manifest.sha256) {
    yield `${MANIFEST} has been altered.`;
  }
  const present = new Set(zip.names);
  for (const { name, sha256 } of manifest.files) {
    if (!present.has(name)) yield `${name} is missing.`;
    else if ((await zip.sha256(name)) !== sha256) yield `${name} has been altered.`;
    // The server signs what its database holds, and a photo could have been swapped there.
    else if (name.endsWith('.jpg') && !name.endsWith(`/${sha256}.jpg`)) {
      yield `${name} is not the photo that the log names.`;
    }
  }
  const expected = new Set([...unlisted, ...manifest.files.map(({ name }) => name)]);
  // Deleting each name as it is met also catches a second file of the same name.
  for (const name of zip.names) if (!expected.delete(name)) yield `${name} has been added.`;
}

/** The signed list must be just that of the manifest's files and of the manifest itself. */
async function* signatureFaults(
  zip: OpenZip,
  { files }: Manifest,
  manifestBytes: Buffer,
  key: KeyObject | undefined,
): Faults {
  const [sums, signature] = [await zip.bytes(SUMS), await zip.bytes(SIGNATURE)];
  if (!sums || !signature) {
    yield `${sums ? SIGNATURE : SUMS} is missing, so the download is not signed.`;
    return;
  }
  if (key && !isSignedBy(sums, signature, key)) {
    yield 'It was not signed with this key. It has been changed, or it is from another site or server.';
  }
  const all = [...files, { name: MANIFEST, sha256: sha256Sync(manifestBytes) }];
  if (sums.equals(Buffer.from(sumsOf(all)))) return;
  const listed = new Set(sums.toString().split('\n'));
  const unlisted = all.filter((file) => !listed.has(sumOf(file)));
  for (const { name } of unlisted) yield `${name} does not match ${SUMS}.`;
  if (unlisted.length === 0) yield `${SUMS} has been altered.`;
}

function refusal(path: string, why: string): UserError {
  return new UserError(`${path} is not a whole audit download from ShiftCheck: ${why}.`);
}

async function verifyZip(path: string, zip: OpenZip, key?: KeyObject): Promise<FileVerdict> {
  if (!zip.names.includes(MANIFEST)) {
    const isNested = zip.names.some((name) => name.endsWith(`/${MANIFEST}`));
    throw refusal(
      path,
      isNested ? `its files are in a folder. ${AS_SAVED}` : `it has no ${MANIFEST}`,
    );
  }
  const bytes = await zip.bytes(MANIFEST);
  const manifest = attempt(() => manifestSchema.parse(JSON.parse(new TextDecoder().decode(bytes))));
  // A file that is listed over and over would be read as often.
  const isSound = new Set(manifest?.files.map(({ name }) => name)).size === manifest?.files.length;
  if (!bytes || !manifest || !isSound) {
    throw refusal(path, `its ${MANIFEST} is damaged, or of another kind`);
  }

  const signed = manifest.format !== UNSIGNED_FORMAT;
  const verdict: FileVerdict = { manifest, signed, faults: [], unnamed: 0 };
  if (key && !signed) verdict.faults.push('It is not signed, so no key can vouch for it.');
  const checks = [
    signed ? signatureFaults(zip, manifest, bytes, key) : [],
    fileFaults(zip, manifest, signed ? [MANIFEST, SUMS, SIGNATURE] : [MANIFEST]),
    eventFaults(zip, manifest),
  ];
  for (const check of checks) {
    for await (const fault of check) {
      if (verdict.faults.length < MAX_NAMED_FAULTS) verdict.faults.push(fault);
      else verdict.unnamed += 1;
    }
  }
  return verdict;
}

/** Checks an audit download with no database: against itself, and against a kept key if given one. */
export async function verifyFile(path: string, key?: KeyObject): Promise<FileVerdict> {
  const zip = await openZip(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EISDIR') throw refusal(path, `it is a folder. ${AS_SAVED}`);
    if (error.syscall) throw new UserError(`Cannot read ${path} (${error.code}).`);
    if (error instanceof RefusedZip) throw refusal(path, error.message);
    throw refusal(path, 'it is no zip file, or it was cut short');
  });
  return verifyZip(path, zip, key).finally(zip.close);
}
