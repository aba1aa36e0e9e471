import writeXlsxFile, { type CellObject } from 'write-excel-file/node';
import { xlsxText } from '../../platform/spreadsheet.ts';
import { FONT, type Layout, pageSetup } from './page-setup.ts';

type Plain = string | number | Date | null;
export type Look = 'title' | 'caption' | 'head' | 'abnormal' | 'critical' | 'conflict' | 'percent';
/** `word` is one of the product's own, shown after the value and its mark. */
export type Cell = Plain | { value: Plain; look?: Look; decimals?: number; word?: string };

export interface Sheet extends Layout {
  rows: Cell[][];
}

const RULED: CellObject = { borderStyle: 'thin', borderColor: '#BFBFBF', alignVertical: 'top' };
const BODY: CellObject = { ...RULED, align: 'left', wrap: true };
const STYLES: Record<Look, CellObject> = {
  title: { fontWeight: 'bold', fontSize: 14 },
  caption: { textColor: '#555555' },
  head: { ...BODY, fontWeight: 'bold', backgroundColor: '#EDEDED' },
  abnormal: { ...BODY, fontWeight: 'bold', textColor: '#9C0006', backgroundColor: '#FFDDDD' },
  critical: { ...BODY, fontWeight: 'bold', textColor: '#FFFFFF', backgroundColor: '#9C0006' },
  conflict: { ...BODY, fontWeight: 'bold', textColor: '#6B4400', backgroundColor: '#FFF0C2' },
  percent: { ...BODY, format: '0.0%' },
};
/** Colour is lost in a photocopy. On a number the mark is part of its format, so sums still work. */
const MARKS: Partial<Record<Look, string>> = { abnormal: ' !', critical: ' ◆', conflict: ' ?' };

const LINE_POINTS = 16;
const MAX_LINES = 25;

function toCell(cell: Cell): CellObject {
  const { value, look, decimals, word } =
    cell === null || typeof cell !== 'object' || cell instanceof Date
      ? { value: cell, look: undefined, decimals: undefined, word: undefined }
      : cell;
  const style = look ? STYLES[look] : BODY;
  const mark = ((look && MARKS[look]) ?? '') + (word ? ` ${word}` : '');
  if (value === null || value === '') return { ...style, format: undefined };
  if (value instanceof Date) return { ...style, value, type: Date, format: 'yyyy-mm-dd hh:mm' };
  if (typeof value === 'number') {
    const digits = decimals ? `0.${'0'.repeat(decimals)}` : 'General';
    const format = mark ? `${digits}"${mark}"` : decimals && digits;
    return { ...style, value, type: Number, ...(format && { format }) };
  }
  return { ...style, value: xlsxText(value) + mark, type: String, format: '@' };
}

/** A guess, in which a Chinese character is two wide. */
function lineCount({ value, wrap }: CellObject, width: number): number {
  if (!wrap || typeof value !== 'string') return 1;
  const lengthOf = (line: string): number => line.replace(/[\u2e80-\uffff]/g, '..').length;
  return value.split('\n').reduce((sum, line) => sum + Math.ceil(lengthOf(line) / (width - 3)), 0);
}

/** Not every spreadsheet program makes a row tall enough for its text. */
function toRow(row: Cell[], widths: number[]): CellObject[] {
  const cells = row.map(toCell);
  const lines = Math.max(1, ...cells.map((cell, at) => lineCount(cell, widths[at] ?? Infinity)));
  const height = Math.min(lines, MAX_LINES) * LINE_POINTS + 4;
  return cells.map((cell, at) => (at === 0 ? { ...cell, height } : cell));
}

/** This blocks for seconds, so it runs in the worker. No cell is ever a formula. */
export function writeWorkbook(sheets: Sheet[]): Promise<Uint8Array> {
  return writeXlsxFile(
    sheets.map(({ name, rows, widths, frozen }) => ({
      sheet: name,
      data: rows.map((row) => toRow(row, widths)),
      columns: widths.map((width) => ({ width })),
      stickyRowsCount: frozen[0],
      stickyColumnsCount: frozen[1],
    })),
    { ...FONT, features: [pageSetup(sheets)] },
  ).toBuffer();
}
