import {
  MAX_GRID_MB,
  type Refusal,
  type RefusalCode,
  refusal,
} from '../../../shared/import/refusal.ts';
import type { Sheet } from '../../../shared/import/sheet.ts';
import { withMergedCodes } from './shown-codes.ts';

const ZIP = Buffer.from('PK\x03\x04', 'latin1');
/** The container of .xls and .doc files, and of any Office file with a password. */
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const START_LENGTH = 2000;
/** By how a file starts. */
const OTHER_FORMATS: [RegExp, RefusalCode][] = [
  [/^(%PDF|\x89PNG|\xff\xd8\xff|GIF8)/, 'picture'],
  [/^\{\\rtf/, 'document'],
  [/^MIME-Version:|^\s{0,99}[[{]\s{0,99}["{]|<(\w{1,9}:)?Workbook\s/, 'not-a-sheet'],
];
/** Windows puts a header of offsets before the clipboard's HTML. */
const CLIPBOARD_HEADER = /^Version:[\d.]+\s+StartHTML:[^<]*/;
const PAGE = /^\s*<(\?xml|!doctype|html|table)/i;
const MARKUP = /^\s*<[a-z!]/i;

/**
 * A file or a paste as sheets of text. Its content decides the format, and only that format's reader
 * is loaded. `wanted` names the one worksheet to read.
 */
export async function readGrid(
  bytes: Uint8Array,
  wanted: string | undefined,
  holdsCodes: (title: string) => boolean,
): Promise<Sheet[] | Refusal> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const startsWith = (mark: Buffer): boolean => buffer.subarray(0, mark.length).equals(mark);
  const container = startsWith(ZIP) ? 'zip' : startsWith(COMPOUND_FILE) && 'compound';
  const read = container
    ? await (await import('./read-workbook.ts')).readWorkbook(buffer, {
        container,
        wanted,
        holdsCodes,
      })
    : await readText(buffer);
  if (!Array.isArray(read)) return read;
  const sheets = read.map((sheet) => withMergedCodes(sheet, holdsCodes));
  return isTooLarge(sheets) ? refusal('too-much-text') : sheets;
}

/** As JSON, which is how the console gets them. Row by row, as the whole may not fit in memory. */
function isTooLarge(sheets: Sheet[]): boolean {
  let leftBytes = MAX_GRID_MB * 2 ** 20;
  return sheets
    .flatMap(({ rows, ...rest }) => [rest, ...rows])
    .some((part) => {
      leftBytes -= Buffer.byteLength(JSON.stringify(part));
      return leftBytes < 0;
    });
}

async function readText(bytes: Buffer): Promise<Sheet[] | Refusal> {
  const start = bytes.toString('latin1', 0, START_LENGTH);
  const other = OTHER_FORMATS.find(([mark]) => mark.test(start));
  if (other) return refusal(other[1]);
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(CLIPBOARD_HEADER, '');
  } catch {
    return refusal('encoding');
  }
  if (text.includes('\0')) return refusal('encoding', 'it holds NUL characters');
  if (PAGE.test(text) || (MARKUP.test(text) && /<table[\s>]/i.test(text)))
    return (await import('./read-html.ts')).readHtml(text);
  return (await import('./read-csv.ts')).readCsv(text);
}
