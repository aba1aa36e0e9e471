import * as z from 'zod';
import { storable } from '../text.ts';

export const MAX_COLUMNS = 256;

const index = z.int().min(0);

/** Rows and columns count from 0, and both ends are included. */
export const areaSchema = z.object({ top: index, left: index, bottom: index, right: index });
export type Area = z.infer<typeof areaSchema>;

/** Rows and columns count from 1, as a spreadsheet shows them. A CSV file is one sheet. */
export const sourceSchema = z.object({
  sheet: z.string(),
  row: z.int().min(1),
  column: z.int().min(1).optional(),
});
export type Source = z.infer<typeof sourceSchema>;

/** A row with something in it. */
const rowSchema = z.object({
  source: sourceSchema,
  /** Trimmed, and without blanks at the end. A merged cell's text is in its first cell alone. */
  cells: z.array(z.string()),
  afterGap: z.boolean(),
  isHidden: z.boolean().optional(),
  /** The columns, from 0, of formulas that were saved with no value. Their cells show the formula. */
  uncalculated: z.array(index).optional(),
  /** By column, from 0: the formulas that name cells of this sheet, as in `E8/E7`. */
  formulas: z.record(z.string(), z.string()).optional(),
  /** The first text beyond the last column that is read. */
  overflow: z.string(),
});
export type Row = z.infer<typeof rowSchema>;

/** A worksheet, a CSV file or a pasted table, as a grid of the texts that a person sees. */
export const sheetSchema = z.object({
  name: z.string(),
  rows: z.array(rowSchema),
  /** Those that hold text. */
  merges: z.array(areaSchema).optional(),
  /** From 0. */
  hiddenColumns: z.array(index).optional(),
  /** Its "1.500" may mean fifteen hundred. */
  pointMayGroup: z.boolean().optional(),
  isHidden: z.boolean().optional(),
});
export type Sheet = z.infer<typeof sheetSchema>;

/** Well over the longest text that a checklist holds, so a cut here is always reported later. */
const MAX_CELL_LENGTH = 8000;
const MAY_BE_THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?!\d)/;
const DECIMAL_COMMA = /(?<![\d.,])(?:0,\d|\d+,\d{1,2}(?!\d|,\d))/;
/** Not a time such as 10.30, a date, a version, or the 2.1 that numbers a row. */
const DECIMAL_POINT =
  /(?<![\d.,])(?:0\.\d|(?<!^\W{0,9}|\b(?:v|ver\p{L}{0,4}|rev\p{L}{0,5})\W{0,3})\d+\.\d(?!\d|\.\d|\W{1,3}\p{L}{5}))/iu;

/** Of the texts that were typed in each row: a "1.500" is sure only among plain decimal points. */
export function pointMayGroupIn(rows: string[][]): boolean {
  const lines = rows.map((cells) => cells.filter(Boolean).join('\t'));
  const has = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  return has(MAY_BE_THOUSANDS) && (has(DECIMAL_COMMA) || !has(DECIMAL_POINT));
}

/** The grid may have holes, for rows and for cells. */
export function toSheet<Cell>(
  name: string,
  grid: Cell[][],
  textOf: (cell: NonNullable<Cell>, column: number) => string = (cell) => String(cell),
): Sheet {
  const clean = (cell: Cell | undefined, column: number): string =>
    cell === null || cell === undefined
      ? ''
      : storable(textOf(cell, column).slice(0, MAX_CELL_LENGTH))
          .replace(/\r\n?/g, '\n')
          .replace(/[\u200b\ufeff]/g, '')
          .trim();
  const rows: Row[] = [];
  grid.forEach((raw, index) => {
    const cells = Array.from(raw.slice(0, MAX_COLUMNS), clean);
    cells.length = cells.findLastIndex(Boolean) + 1;
    let overflow = '';
    for (let at = MAX_COLUMNS; at < raw.length && !overflow; at += 1) {
      if (raw[at]) overflow = clean(raw[at], at);
    }
    if (cells.length === 0 && !overflow) return;
    rows.push({
      source: { sheet: name, row: index + 1 },
      cells,
      afterGap: rows.at(-1)?.source.row !== index,
      overflow,
    });
  });
  return { name, rows, pointMayGroup: pointMayGroupIn(rows.map(({ cells }) => cells)) };
}

/**
 * Keeps the merges that hold text, cut off at the last column that is read and the last filled row.
 * Of two that overlap, which no spreadsheet allows, the first stays.
 */
export function withMerges(sheet: Sheet, areas: Area[]): Sheet {
  const cellsByRow = new Map(sheet.rows.map(({ source, cells }) => [source.row - 1, cells]));
  const lastRow = (sheet.rows.at(-1)?.source.row ?? 1) - 1;
  const takenTo = Array<number>(MAX_COLUMNS).fill(-1);
  const takeIfFree = ({ top, left, bottom, right }: Area): boolean => {
    const isFree = takenTo.slice(left, right + 1).every((row) => row < top);
    if (isFree) takenTo.fill(bottom, left, right + 1);
    return isFree;
  };
  const merges = areas
    .filter(({ top, left }) => cellsByRow.get(top)?.[left])
    .map((area) => ({
      ...area,
      bottom: Math.min(area.bottom, lastRow),
      right: Math.min(area.right, MAX_COLUMNS - 1),
    }))
    .filter(({ top, left, bottom, right }) => bottom >= top && right >= left)
    .filter(({ top, left, bottom, right }) => bottom > top || right > left)
    .sort((a, b) => a.top - b.top || a.left - b.left)
    .filter(takeIfFree);
  return { ...sheet, rows: withoutCovered(sheet.rows, merges), merges };
}

/** A workbook can keep old text under a merge, where nobody sees it. The merges are in order. */
function withoutCovered(rows: Row[], merges: Area[]): Row[] {
  const over = Array<Area | undefined>(MAX_COLUMNS);
  const kept: Row[] = [];
  let next = 0;
  for (const row of rows) {
    const at = row.source.row - 1;
    for (let area = merges[next]; area && area.top <= at; area = merges[++next])
      over.fill(area, area.left, area.right + 1);
    const cells = row.cells.map((text, column) => {
      const area = over[column];
      return area && at <= area.bottom && (at > area.top || column > area.left) ? '' : text;
    });
    cells.length = cells.findLastIndex(Boolean) + 1;
    const afterGap = kept.at(-1)?.source.row !== at;
    if (cells.length > 0 || row.overflow) kept.push({ ...row, cells, afterGap });
  }
  return kept;
}
