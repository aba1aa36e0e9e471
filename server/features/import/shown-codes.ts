import { type CellObject, type Range, SSF } from '@e965/xlsx';
import { formatted } from './cell-text.ts';

/** A spreadsheet keeps 15 digits of a number, and has already made zeros of any more. */
const TOO_MANY_DIGITS = 1e15;
const MAX_ROWS_ABOVE = 60;

function shown(cell: CellObject): CellObject {
  if (cell.t !== 'n' || typeof cell.v !== 'number') return cell;
  const format = cell.v >= TOO_MANY_DIGITS ? '0.00000E+00' : String(cell.z ?? 'General');
  if (/^(general|@)$/i.test(format) || SSF.is_date(format)) return cell;
  const text = formatted(cell.v, format);
  return text ? { ...cell, t: 's', v: text, z: undefined } : cell;
}

/**
 * Rewrites the columns that hold codes just as a person sees them. A cell that shows 1.00E+05 is
 * stored as 100000, and a merged one only in its first row.
 */
export function showCodes(
  grid: CellObject[][],
  merges: Range[],
  holdsCodes: (title: string) => boolean,
): void {
  const isTitle = (cell?: CellObject): boolean => typeof cell?.v === 'string' && holdsCodes(cell.v);
  const columns = new Set(
    grid
      .slice(0, MAX_ROWS_ABOVE)
      .flatMap((cells) => cells.flatMap((cell, at) => (isTitle(cell) ? at : []))),
  );
  for (const at of columns) {
    grid.forEach((cells) => {
      if (cells[at]) cells[at] = shown(cells[at]);
    });
  }
  for (const { s: first, e: last } of merges) {
    const cell = grid[first.r]?.[first.c];
    if (!cell || first.c !== last.c || !columns.has(first.c) || isTitle(cell)) continue;
    grid.slice(first.r + 1, last.r + 1).forEach((cells) => {
      cells[first.c] = cell;
    });
  }
}
