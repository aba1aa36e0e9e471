import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import { MAX_UNPACKED_MB, type Refusal, refusal } from '../../../shared/import/refusal.ts';

const MAX_ENTRIES = 10_000;
const END_MARK = Buffer.from('PK\x05\x06', 'latin1');
const END_LENGTH = 22;
const PART = /\.(xml|rels)$|^mimetype$/;
/** They hold no cells, and a fault in one would fail the whole workbook. */
const UNUSED_PART =
  /^xl\/(theme|drawings|chart|dialog|pivot|externalLinks|comments|threadedComments|calcChain)/;

export interface Unpacked {
  names: string[];
  /** The parts that are needed to read the cells. */
  parts: Record<string, Buffer>;
}

/** Some programs write more after the zip's end, which yauzl would not accept. */
function withoutTrailer(bytes: Buffer): Buffer {
  const end = bytes.lastIndexOf(END_MARK) + END_LENGTH;
  return bytes.subarray(0, end + bytes.readUInt16LE(end - 2));
}

/**
 * The spreadsheet library would inflate without bound, outside the worker's memory limit. yauzl
 * stops as soon as an entry is longer than it claims. Throws if the zip is damaged.
 */
export async function unpack(bytes: Buffer): Promise<Unpacked | Refusal> {
  const zip = await yauzl.fromBufferPromise(withoutTrailer(bytes));
  if (zip.entryCount > MAX_ENTRIES) return refusal('too-complex');
  const unpacked: Unpacked = { names: [], parts: {} };
  let leftBytes = MAX_UNPACKED_MB * 2 ** 20;
  for await (const entry of zip.eachEntry()) {
    const name = entry.fileName;
    unpacked.names.push(name);
    if (!PART.test(name) || UNUSED_PART.test(name)) continue;
    if (entry.isEncrypted()) return refusal('password-protected');
    leftBytes -= Math.max(entry.compressedSize, entry.uncompressedSize);
    if (leftBytes < 0) return refusal('too-large-unpacked');
    unpacked.parts[name] = await buffer(await zip.openReadStreamPromise(entry));
  }
  return unpacked;
}
