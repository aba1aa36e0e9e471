import { type CellObject, read, type WorkSheet } from '@e965/xlsx';
import { type Unzipped, unzipSync, zipSync } from 'fflate';
import { MAX_UNPACKED_MB, type Refusal, refusal } from '../../../shared/import/refusal.ts';
import {
  hasDecimalComma,
  MAX_COLUMNS,
  type Sheet,
  toSheet,
  withMerges,
} from '../../../shared/import/sheet.ts';
import { cellText } from './cell-text.ts';
import { showCodes } from './shown-codes.ts';

export function readWorkbook(
  bytes: Buffer,
  holdsCodes: (title: string) => boolean,
): Sheet[] | Refusal {
  try {
    const files = bytes[0] === 0x50 ? unpack(bytes) : null;
    if (files === undefined) return refusal('too-large-unpacked');
    const book = read(files ? Buffer.from(zipSync(files, { level: 0 })) : bytes, {
      dense: true,
      cellStyles: true,
      cellHTML: false,
    });
    const is1904 = Boolean(book.Workbook?.WBProps?.date1904);
    return book.SheetNames.map((name, at) => {
      const sheet = book.Sheets[name];
      if (!sheet) throw new Error(`The sheet ${name} is damaged.`);
      const isHidden = Boolean(book.Workbook?.Sheets?.[at]?.Hidden);
      return { ...sheetOf(name, sheet, is1904, holdsCodes), isHidden };
    });
  } catch {
    return refusal('not-a-sheet');
  }
}

function sheetOf(
  name: string,
  stored: WorkSheet,
  is1904: boolean,
  holdsCodes: (title: string) => boolean,
): Sheet {
  const grid: CellObject[][] = stored['!data'] ?? [];
  const merges = stored['!merges'] ?? [];
  showCodes(grid, merges, holdsCodes);
  const pointMayGroup = grid.some((cells) =>
    cells.some(({ v }) => typeof v === 'string' && hasDecimalComma(v)),
  );
  const isUncalculated = (cell?: CellObject): boolean => cell?.t === 'z' && Boolean(cell.f);
  const sheet = toSheet(name, grid, (cell) =>
    isUncalculated(cell) ? `=${cell.f}` : cellText(cell, { is1904, pointMayGroup }),
  );
  for (const row of sheet.rows) {
    const at = row.source.row - 1;
    const uncalculated = [...row.cells.keys()].filter((c) => isUncalculated(grid[at]?.[c]));
    if (uncalculated.length > 0) row.uncalculated = uncalculated;
    if (stored['!rows']?.[at]?.hidden) row.isHidden = true;
  }
  const hiddenColumns = (stored['!cols'] ?? [])
    .slice(0, MAX_COLUMNS)
    .flatMap((column, at) => (column?.hidden ? at : []));
  const areas = merges.map(({ s, e }) => ({ top: s.r, left: s.c, bottom: e.r, right: e.c }));
  return { ...withMerges(sheet, areas), hiddenColumns };
}

/**
 * The library would inflate without bound, outside the worker's memory limit, so it is given the
 * XML already unpacked. fflate never writes past an entry's declared size.
 */
function unpack(bytes: Uint8Array): Unzipped | undefined {
  let leftBytes = MAX_UNPACKED_MB * 2 ** 20;
  const files = unzipSync(bytes, {
    filter: ({ name, size, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      leftBytes -= Math.max(size, originalSize);
      return leftBytes >= 0;
    },
  });
  return leftBytes >= 0 ? files : undefined;
}
