import Papa from 'papaparse';
import { MAX_FILLED_ROWS, type Refusal, refusal } from '../../../shared/import/refusal.ts';
import { type Sheet, toSheet } from '../../../shared/import/sheet.ts';

const SAMPLE_LENGTH = 20_000;
const DELIMITERS = [',', ';', '\t', '|'];

/** Text copied from a chat or a wiki may keep its Markdown fence. Rows keep their numbers. */
function withoutFence(text: string): string {
  return text.replace(/^(\s*)`{3,}\w* *(?=\n)/, '$1').replace(/\n *`{3,}\s*$/, '');
}

/**
 * CSV, or cells pasted as text. The spreadsheet library is not used, as after an open quotation mark
 * it takes the rest of the file for one cell, and reports nothing.
 */
export function readCsv(typed: string): Sheet[] | Refusal {
  const text = withoutFence(typed.replace(/\r\n?/g, '\n')).replace(/^(\n*)sep=.\n/i, '$1\n');
  const delimiter = delimiterOf(text);
  return readRows(delimiter === '\t' ? withCellsQuoted(text) : text, delimiter);
}

/** The clipboard does not quote a cell such as `"A" pump`, which only starts with a quotation mark. */
function withCellsQuoted(text: string): string {
  return text.replace(/(?<=^|[\t\n])"[^\t\n]*/g, (cell) =>
    /"./.test(cell.slice(1).replaceAll('""', '').trimEnd())
      ? `"${cell.replaceAll('"', '""')}"`
      : cell,
  );
}

function readRows(text: string, delimiter: string): Sheet[] | Refusal {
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
  const lines = text.slice(0, SAMPLE_LENGTH).split('\n').filter(Boolean);
  // Nobody types a tab in a cell, but pasted sentences can have more commas than there are tabs.
  if (lines.filter((line) => /[^,;"|]\t[^,;"|]/.test(line)).length > lines.length / 2) return '\t';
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
