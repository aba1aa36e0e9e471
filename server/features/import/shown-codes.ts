import type { Sheet } from '../../../shared/import/sheet.ts';

const MAX_ROWS_ABOVE = 60;

/** The columns, from 0, that have the title of a column of codes near their top. */
export function codeColumns<Cell>(grid: Cell[][], isTitle: (cell: Cell) => boolean): Set<number> {
  return new Set(
    grid
      .slice(0, MAX_ROWS_ABOVE)
      .flatMap((cells) => cells.flatMap((cell, at) => (isTitle(cell) ? at : []))),
  );
}

/** Gives a code that is merged down several rows to each of them, as a person reads it. */
export function withMergedCodes(sheet: Sheet, holdsCodes: (title: string) => boolean): Sheet {
  const tall = (sheet.merges ?? []).filter(({ left, right }) => left === right);
  if (tall.length === 0) return sheet;
  const rows = sheet.rows.map((row) => ({ ...row, cells: [...row.cells] }));
  const placeOf = new Map(rows.map(({ source }, at) => [source.row - 1, at]));
  const columns = codeColumns(
    rows.map(({ cells }) => cells),
    holdsCodes,
  );
  for (const { top, bottom, left } of tall.filter(({ left }) => columns.has(left))) {
    const first = placeOf.get(top) ?? 0;
    const code = rows[first]?.cells[left] ?? '';
    if (holdsCodes(code)) continue;
    for (const { source, cells } of rows.slice(first + 1, first + 1 + bottom - top)) {
      if (source.row - 1 > bottom) break;
      while (cells.length < left) cells.push('');
      cells[left] = code;
    }
  }
  return { ...sheet, rows };
}
