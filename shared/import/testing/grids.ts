import { type Area, type Sheet, toSheet, withMerges } from '../sheet.ts';

/** Rows are lines with `|` between cells. `<` is merged with the cell before it, and `^` with the one above. */
export function gridOf(rows: string[], name = ''): Sheet {
  const grid = rows.map((row) => row.split('|'));
  const merges = grid.flatMap((cells, top) =>
    cells.flatMap((cell, left): Area[] => {
      let [bottom, right] = [top, left];
      while (cells[right + 1] === '<') right += 1;
      while (grid[bottom + 1]?.[left] === '^') bottom += 1;
      return cell === '<' || cell === '^' ? [] : [{ top, left, bottom, right }];
    }),
  );
  const texts = grid.map((cells) =>
    cells.map((cell) => (cell === '<' || cell === '^' ? '' : cell)),
  );
  return withMerges(toSheet(name, texts), merges);
}
