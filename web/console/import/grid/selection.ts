import { areaAt, around, contains, isSameArea } from '../../../../shared/import/mapping/areas.ts';
import type { Area } from '../../../../shared/import/sheet.ts';
import type { Layout } from './layout.ts';

export interface Cell {
  row: number;
  column: number;
}

/** From the cell where it was begun to the one that the cursor is on. */
interface Range {
  anchor: Cell;
  cursor: Cell;
  whole?: 'rows' | 'columns';
}

export interface Selection extends Range {
  /** Those that were there before Ctrl was held. */
  earlier: Range[];
}

export function selectionAt(cell: Cell, whole?: Range['whole']): Selection {
  return { anchor: cell, cursor: cell, whole, earlier: [] };
}

/** The cell, or the merged cell that covers it. */
export function cellArea({ sheet }: Layout, { row, column }: Cell): Area {
  const area = areaAt(row, column);
  return sheet.merges?.find((merge) => contains(merge, area)) ?? area;
}

function areaOf(layout: Layout, { anchor, cursor, whole }: Range): Area {
  const exact = around(areaAt(anchor.row, anchor.column), areaAt(cursor.row, cursor.column));
  if (whole === 'rows') return { ...exact, left: 0, right: layout.columns.last };
  if (whole === 'columns') return { ...exact, top: 0, bottom: layout.rows.last };
  return around(cellArea(layout, anchor), cellArea(layout, cursor));
}

export function areasOf(layout: Layout, selection: Selection): Area[] {
  return [...selection.earlier, selection].map((range) => areaOf(layout, range));
}

/** Ctrl+click: adds a range, or takes it out again if it is there and is not the only one. */
export function toggled(layout: Layout, { earlier, ...last }: Selection, added: Range): Selection {
  const all = [...earlier, last];
  const others = all.filter((range) => !isSameArea(areaOf(layout, range), areaOf(layout, added)));
  const kept = others.length < all.length ? others : [...all, added];
  return { whole: undefined, ...(kept.at(-1) ?? added), earlier: kept.slice(0, -1) };
}

const PAGE_ROWS = 12;

type Key = Pick<KeyboardEvent, 'key' | 'shiftKey' | 'ctrlKey' | 'metaKey'>;

/** A spreadsheet's keys. Undefined for any other key. */
export function afterKey(layout: Layout, selection: Selection, event: Key): Selection | undefined {
  const { rows, columns } = layout;
  const { cursor, whole } = selection;
  const isCtrl = event.ctrlKey || event.metaKey;
  const first = { row: 0, column: 0 };
  const last = { row: rows.last, column: columns.last };
  if (event.key === ' ' && (isCtrl || event.shiftKey))
    return { ...selection, whole: isCtrl ? 'columns' : 'rows' };
  if (event.key === 'Escape') return selectionAt(cursor);
  if (isCtrl && event.key.toLowerCase() === 'a') return { ...selectionAt(last), cursor: first };

  // A step leaves a merged cell, unless whole rows or columns are being selected one by one.
  const from =
    whole && event.shiftKey ? areaAt(cursor.row, cursor.column) : cellArea(layout, cursor);
  const far = isCtrl ? Infinity : 1;
  const moves: Record<string, Partial<Cell>> = {
    ArrowUp: { row: rows.step(from.top, -far) },
    ArrowDown: { row: rows.step(from.bottom, far) },
    ArrowLeft: { column: columns.step(from.left, -far) },
    ArrowRight: { column: columns.step(from.right, far) },
    PageUp: { row: rows.step(from.top, -PAGE_ROWS) },
    PageDown: { row: rows.step(from.bottom, PAGE_ROWS) },
    Home: isCtrl ? first : { column: 0 },
    End: isCtrl ? last : { column: last.column },
  };
  const move = moves[event.key];
  if (!move) return undefined;
  const next = { ...cursor, ...move };
  return event.shiftKey ? { ...selection, cursor: next } : selectionAt(next);
}
