import { columnIndex, columnName } from '../mapping/areas.ts';
import type { Area } from '../sheet.ts';

// Rows, columns and ranges as a spreadsheet shows them. Indexes count from 0.

export type Axis = 'rows' | 'columns';

const SHAPES: Record<Axis, RegExp> = { rows: /^[1-9]\d{0,6}$/, columns: /^[A-Z]{1,3}$/ };

export function addressOf(axis: Axis, index: number): string {
  return axis === 'rows' ? `${index + 1}` : columnName(index);
}

export function indexOf(axis: Axis, typed: string): number | undefined {
  const address = typed.trim().toUpperCase();
  if (!SHAPES[axis].test(address)) return undefined;
  if (axis === 'rows') return Number(address) - 1;
  return columnIndex(address);
}

/** The first and last index of "7", "7-12" or "C:F". */
export function runOf(axis: Axis, typed: string): [number, number] | undefined {
  const ends = typed.split(/[-:]/).map((end) => indexOf(axis, end));
  const [first, last] = [ends[0], ends.at(-1)];
  if (ends.length > 2 || first === undefined || last === undefined) return undefined;
  return first <= last ? [first, last] : undefined;
}

export function rangeOf({ top, left, bottom, right }: Area): string {
  return `${addressOf('columns', left)}${top + 1}:${addressOf('columns', right)}${bottom + 1}`;
}

export function areaOf(range: string): Area | undefined {
  const [, a, b, c, d] = /^([a-z]+)(\d+):([a-z]+)(\d+)$/i.exec(range.replace(/[$ ]/g, '')) ?? [];
  const [columns, rows] = [runOf('columns', `${a}:${c}`), runOf('rows', `${b}:${d}`)];
  return rows && columns && { top: rows[0], bottom: rows[1], left: columns[0], right: columns[1] };
}
