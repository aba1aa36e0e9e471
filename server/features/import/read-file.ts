import { randomUUID } from 'node:crypto';
import { parse } from 'node:path';
import Papa from 'papaparse';
import {
  type RegisterTable,
  readRegisterTable,
  titleOf,
} from '../../../shared/import/equipment/register-table.ts';
import { holdsCodes } from '../../../shared/import/guess/loose-columns.ts';
import {
  isPinTitle,
  type OperatorTable,
  readOperatorTable,
} from '../../../shared/import/operators/table.ts';
import { readSheets } from '../../../shared/import/read-sheets.ts';
import {
  type ImportResult,
  MAX_FILLED_ROWS,
  type Refusal,
  refusal,
} from '../../../shared/import/refusal.ts';
import { folded, type Sheet, toSheet } from '../../../shared/import/sheet.ts';
import { storable } from '../../../shared/text.ts';
import { readWorkbook } from './read-workbook.ts';

export interface ImportOptions {
  /** Names the checklist when the sheet has no title. The content decides the format. */
  fileName: string;
  /** Reads only this worksheet. */
  sheet?: string;
}

const ZIP = Buffer.from('PK\x03\x04', 'latin1');
/** The container of both old .xls files and encrypted .xlsx files. */
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const ENCRYPTED = Buffer.from('EncryptedPackage', 'utf16le');
const OTHER_FORMAT =
  /^(%PDF|\x89PNG|\xff\xd8\xff|GIF8|\{\\rtf|\s*<(\?xml|!doctype|html|table)|\s*[[{]\s*["{])/i;
const SAMPLE_LENGTH = 20_000;
const DELIMITERS = [',', ';', '\t', '|'];

/** The whole import, on the calling thread. A server calls `importFile` instead. */
export async function readFile(bytes: Uint8Array, options: ImportOptions): Promise<ImportResult> {
  const sheets = await chosenSheets(bytes, options.sheet, holdsCodes);
  if (!Array.isArray(sheets)) return sheets;
  const title = storable(parse(options.fileName).name).trim() || 'Checklist';
  return readSheets(sheets, { title, newId: randomUUID });
}

async function readRegisterFile(
  bytes: Uint8Array,
  options: ImportOptions,
): Promise<RegisterTable | Refusal> {
  const sheets = await chosenSheets(bytes, options.sheet, (title) => titleOf(title) !== undefined);
  return Array.isArray(sheets) ? readRegisterTable(sheets) : sheets;
}

async function readOperatorFile(
  bytes: Uint8Array,
  options: ImportOptions,
): Promise<OperatorTable | Refusal> {
  const sheets = await chosenSheets(bytes, options.sheet, isPinTitle);
  return Array.isArray(sheets) ? readOperatorTable(sheets) : sheets;
}

/** What a file can be read as. */
export const READERS = {
  checklist: readFile,
  register: readRegisterFile,
  operators: readOperatorFile,
};
export type Reader = keyof typeof READERS;

async function chosenSheets(
  bytes: Uint8Array,
  wanted: string | undefined,
  isCodeTitle: (title: string) => boolean,
): Promise<Sheet[] | Refusal> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const sheets = await sheetsOf(buffer, isCodeTitle);
  if (!Array.isArray(sheets)) return sheets;
  // A sheet that is asked for by name is read even if it is hidden.
  const chosen = wanted
    ? sheets
        .filter(({ name }) => !name || folded(name) === folded(wanted))
        .map((sheet) => ({ ...sheet, isHidden: false }))
    : sheets;
  if (wanted && chosen.length === 0)
    return refusal('no-such-sheet', sheets.map(({ name }) => name).join(', '));
  return chosen;
}

async function sheetsOf(
  bytes: Buffer,
  isCodeTitle: (title: string) => boolean,
): Promise<Sheet[] | Refusal> {
  const startsWith = (mark: Buffer): boolean => bytes.subarray(0, mark.length).equals(mark);
  if (startsWith(ZIP)) return readWorkbook(bytes, isCodeTitle);
  if (startsWith(COMPOUND_FILE))
    return bytes.includes(ENCRYPTED)
      ? refusal('password-protected')
      : readWorkbook(bytes, isCodeTitle);
  if (OTHER_FORMAT.test(bytes.toString('latin1', 0, 100))) return refusal('not-a-sheet');
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return refusal('encoding');
  }
  return text.includes('\0') ? refusal('encoding', 'it holds NUL characters') : readCsv(text);
}

/** Text copied from a chat or a wiki may keep its Markdown fence. Rows keep their numbers. */
function withoutFence(text: string): string {
  return text.replace(/^(\s*)`{3,}\w* *(?=\n)/, '$1').replace(/\n *`{3,}\s*$/, '');
}

function readCsv(typed: string): Sheet[] | Refusal {
  const text = withoutFence(typed.replace(/\r\n?/g, '\n')).replace(/^(\n*)sep=.\n/i, '$1\n');
  const delimiter = delimiterOf(text);
  // Row by row, since a spreadsheet may save a million empty ones.
  const grid: string[][] = [];
  let rowCount = 0;
  let filledCount = 0;
  let fault: Refusal | undefined;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    fastMode: false,
    step: ({ data, errors }, parser) => {
      if (data.some((cell) => cell.trim())) {
        grid[rowCount] = data;
        filledCount += 1;
      }
      rowCount += 1;
      if (errors.length > 0) fault = refusal('broken-quotes', `row ${rowCount}`);
      if (filledCount > MAX_FILLED_ROWS) fault = refusal('too-many-rows');
      if (fault) parser.abort();
    },
  });
  if (fault) return fault;
  const sheet = toSheet('', grid);
  return [{ ...sheet, pointMayGroup: sheet.pointMayGroup || delimiter === ';' }];
}

/**
 * The one that cuts the most rows into the same number of cells. Papa Parse's own guess looks at
 * ten rows and averages them, which title rows and decimal commas mislead.
 */
function delimiterOf(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text.slice(0, SAMPLE_LENGTH), {
      delimiter,
      newline: '\n',
    });
    const rowsByWidth = new Map<number, number>();
    for (const { length } of data) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    return Math.max(0, ...[...rowsByWidth].map(([width, rows]) => rows * Math.log(width)));
  });
  return DELIMITERS[scores.lastIndexOf(Math.max(...scores, Number.MIN_VALUE))] ?? ',';
}
