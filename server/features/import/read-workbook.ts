import type { CellObject, WorkBook, WorkSheet } from '@e965/xlsx';
import { MAX_GRID_MB, type Refusal, refusal } from '../../../shared/import/refusal.ts';
import {
  MAX_COLUMNS,
  pointMayGroupIn,
  type Sheet,
  toSheet,
  withMerges,
} from '../../../shared/import/sheet.ts';
import { clip, folded } from '../../../shared/import/texts.ts';
import { storable } from '../../../shared/text.ts';
import { cellText, codeText } from './cell-text.ts';
import { openWorkbook } from './open-workbook.ts';
import { codeColumns } from './shown-codes.ts';

/** The last row that a spreadsheet program has. */
const LAST_ROW = 2 ** 20;
const MAX_NAME_LENGTH = 100;
/** A log repeats its formulas on every round, and the first round's are enough. */
const MAX_FORMULAS = 2000;
const MAX_FORMULA_LENGTH = 200;

export interface WorkbookOptions {
  container: 'zip' | 'compound';
  /** Reads only this worksheet, even if it is hidden. */
  wanted?: string;
  holdsCodes: (title: string) => boolean;
}

/** An .xlsx, .xls or .ods file. */
export async function readWorkbook(
  bytes: Buffer,
  { container, wanted, holdsCodes }: WorkbookOptions,
): Promise<Sheet[] | Refusal> {
  const book = await openWorkbook(bytes, container);
  if ('outcome' in book) return book;
  const tabs = book.SheetNames.flatMap((name, at) => {
    const stored = book.Sheets[name];
    if (!stored || stored['!type'] === 'chart') return [];
    const isHidden = !wanted && Boolean(book.Workbook?.Sheets?.[at]?.Hidden);
    return { name: clip(storable(name), MAX_NAME_LENGTH), stored, isHidden };
  });
  const chosen = tabs.filter(({ name }) => !wanted || folded(name) === folded(wanted));
  if (wanted && chosen.length === 0)
    return refusal('no-such-sheet', tabs.map(({ name }) => name).join(', '));
  if (chosen.some(({ stored }) => (stored['!data']?.length ?? 0) > LAST_ROW))
    return refusal('damaged');
  const grids = chosen.map(({ stored }) => narrowed(stored));
  // One long text can be shared by every cell, so it is measured before it is copied.
  const length = grids.flat(2).reduce((sum, { v }) => sum + String(v ?? '').length, 0);
  if (length > MAX_GRID_MB * 2 ** 20) return refusal('too-much-text');
  return chosen.map(({ name, stored, isHidden }, at) => ({
    ...sheetOf(name, grids[at] ?? [], { book, stored, holdsCodes }),
    isHidden,
  }));
}

/** The columns that are read, and the first filled cell beyond them. */
function narrowed(stored: WorkSheet): CellObject[][] {
  const grid: CellObject[][] = stored['!data'] ?? [];
  return grid.map((cells) => {
    if (cells.length <= MAX_COLUMNS) return cells;
    const kept = cells.slice(0, MAX_COLUMNS);
    const beyond = Object.values(cells).slice(Object.keys(kept).length);
    return kept.concat(beyond.find(({ v }) => String(v ?? '').trim()) ?? []);
  });
}

/**
 * A program that cannot calculate saves a formula with no value, or else with a zero or an empty
 * text and a request that the workbook be calculated when it is opened.
 */
function lacksValue(cell: CellObject | undefined, book: WorkBook): boolean {
  if (!cell?.f) return false;
  const { CalcPr } = (book.Workbook ?? {}) as { CalcPr?: { fullCalcOnLoad?: unknown } };
  const isStale = /^(1|true)$/.test(String(CalcPr?.fullCalcOnLoad));
  return cell.t === 'z' || (isStale && (cell.v === 0 || cell.v === ''));
}

/** One that names cells of its own sheet alone. Shown as a percentage, 0.75 is read as 75. */
function ownFormula({ f = '', z = '' }: CellObject): string | undefined {
  if (f.length > MAX_FORMULA_LENGTH || f.includes('!') || !/[A-Z]\$?\d/.test(f)) return undefined;
  return storable(/[0#] ?%/.test(String(z)) ? `(${f})*100` : f);
}

function sheetOf(
  name: string,
  grid: CellObject[][],
  {
    book,
    stored,
    holdsCodes,
  }: { book: WorkBook; stored: WorkSheet } & Pick<WorkbookOptions, 'holdsCodes'>,
): Sheet {
  const typedOf = ({ v }: CellObject): string => (typeof v === 'string' ? v : '');
  const codes = codeColumns(grid, (cell) => holdsCodes(typedOf(cell)));
  const context = {
    is1904: Boolean(book.Workbook?.WBProps?.date1904),
    pointMayGroup: pointMayGroupIn(grid.map((cells) => cells.map(typedOf))),
  };
  const textOf = (cell: CellObject, column: number): string => {
    if (lacksValue(cell, book)) return `=${cell.f}`;
    return (codes.has(column) ? codeText : cellText)(cell, context);
  };
  const merges = (stored['!merges'] ?? []).map(({ s, e }) => ({
    top: s.r,
    left: s.c,
    bottom: e.r,
    right: e.c,
  }));
  const sheet = withMerges(toSheet(name, grid, textOf), merges);
  let formulaCount = 0;
  for (const row of sheet.rows) {
    const at = row.source.row - 1;
    grid[at]?.forEach((cell, column) => {
      const formula = ownFormula(cell);
      if (formula && ++formulaCount <= MAX_FORMULAS)
        row.formulas = { ...row.formulas, [column]: formula };
    });
    const uncalculated = row.cells.flatMap((text, column) =>
      text && lacksValue(grid[at]?.[column], book) ? column : [],
    );
    if (uncalculated.length > 0) row.uncalculated = uncalculated;
    if (stored['!rows']?.[at]?.hidden) row.isHidden = true;
  }
  const hiddenColumns = (stored['!cols'] ?? [])
    .slice(0, MAX_COLUMNS)
    .flatMap((column, at) => (column?.hidden ? at : []));
  return { ...sheet, hiddenColumns, pointMayGroup: context.pointMayGroup };
}
