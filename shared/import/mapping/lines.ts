import type { Area, Sheet, Source } from '../sheet.ts';
import type { Block } from './mapping.ts';

export type Extent = Pick<Block, 'area' | 'runs'>;

/** A merged cell. Its lines and fields are indexes in the sheet, with both ends included. */
export interface Span {
  text: string;
  firstLine: number;
  lastLine: number;
  firstField: number;
  lastField: number;
}

/** A row with something in it or, where checks run across, such a column. */
export interface Line {
  index: number;
  /** By field. A merged cell's text is in its first cell alone. */
  cells: string[];
  /** The merged cells that cover part of it. */
  spans: Span[];
  afterGap: boolean;
  isHidden: boolean;
  /** The fields whose formulas were saved with no value. */
  uncalculated?: number[];
}

function spanOf({ top, left, bottom, right }: Area, text: string, runs: Block['runs']): Span {
  return runs === 'down'
    ? { text, firstLine: top, lastLine: bottom, firstField: left, lastField: right }
    : { text, firstLine: left, lastLine: right, firstField: top, lastField: bottom };
}

/** The filled lines of a block, in order. */
export function linesOf(sheet: Sheet, { area, runs }: Extent): Line[] {
  const rows = new Map(sheet.rows.map((row) => [row.source.row - 1, row]));
  const byIndex = new Map<number, Line>();
  for (const [row, { cells, isHidden: isRowHidden = false, uncalculated }] of rows) {
    if (row < area.top || row > area.bottom) continue;
    for (let column = area.left; column <= Math.min(area.right, cells.length - 1); column += 1) {
      const text = cells[column];
      if (!text) continue;
      const [index, field] = runs === 'down' ? [row, column] : [column, row];
      let line = byIndex.get(index);
      if (!line) {
        const isHidden = runs === 'down' ? isRowHidden : !!sheet.hiddenColumns?.includes(column);
        line = { index, cells: [], spans: [], afterGap: false, isHidden };
        byIndex.set(index, line);
      }
      line.cells[field] = text;
      if (uncalculated?.includes(column)) line.uncalculated = [...(line.uncalculated ?? []), field];
    }
  }
  const bounds = spanOf(area, '', runs);
  const lines = [...byIndex.values()].sort((a, b) => a.index - b.index);
  const lastLine = lines.at(-1)?.index ?? -1;
  for (const merge of sheet.merges ?? []) {
    const span = spanOf(merge, rows.get(merge.top)?.cells[merge.left] ?? '', runs);
    if (!span.text || span.lastField < bounds.firstField || span.firstField > bounds.lastField)
      continue;
    for (let index = span.firstLine; index <= Math.min(span.lastLine, lastLine); index += 1)
      byIndex.get(index)?.spans.push(span);
  }
  for (const [at, line] of lines.entries()) {
    const before = lines[at - 1];
    // The empty rest of a tall merged cell is no gap.
    const reach = Math.max(before?.index ?? -2, ...(before?.spans ?? []).map((s) => s.lastLine));
    line.afterGap = line.index > reach + 1;
  }
  return lines;
}

export function spanAt({ spans }: Line, field: number): Span | undefined {
  return spans.find(({ firstField, lastField }) => firstField <= field && field <= lastField);
}

/** What a person sees in a cell: its own text, or that of the merged cell that covers it. */
export function shownAt(line: Line, field: number): string {
  return line.cells[field] ?? spanAt(line, field)?.text ?? '';
}

/** The fields in which these lines have something, in order. */
export function filledFields(lines: Line[]): number[] {
  const fields: number[] = [];
  for (const { cells } of lines) {
    for (let field = 0; field < cells.length; field += 1) if (cells[field]) fields[field] = field;
  }
  return fields.flat();
}

export function sourceAt(
  { sheet, runs }: Pick<Block, 'sheet' | 'runs'>,
  line: number,
  field: number,
): Source {
  const [row, column] = runs === 'down' ? [line, field] : [field, line];
  return { sheet, row: row + 1, column: column + 1 };
}
