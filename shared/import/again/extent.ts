import type { Block } from '../mapping/mapping.ts';
import { type Area, MAX_COLUMNS, type Sheet } from '../sheet.ts';

/** The first and the last index. */
export type Run = [number, number];

export function wholeOf({ rows }: Sheet): Area {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 1);
  const bottom = (rows.at(-1)?.source.row ?? 1) - 1;
  return { top: 0, left: 0, bottom, right: Math.min(width, MAX_COLUMNS) - 1 };
}

export function runsOf(area: Area, runs: Block['runs']): { lines: Run; fields: Run } {
  const [rows, columns]: [Run, Run] = [
    [area.top, area.bottom],
    [area.left, area.right],
  ];
  return runs === 'down' ? { lines: rows, fields: columns } : { lines: columns, fields: rows };
}

export function areaFrom(lines: Run, fields: Run, runs: Block['runs']): Area {
  const [[top, bottom], [left, right]] = runs === 'down' ? [lines, fields] : [fields, lines];
  return { top, left, bottom, right };
}

export function isIn([first, last]: Run, index: number): boolean {
  return first <= index && index <= last;
}

export function meet(a: Run, b: Run): boolean {
  return a[0] <= b[1] && b[0] <= a[1];
}

export function overlap(a: Area, b: Area): boolean {
  return meet([a.top, a.bottom], [b.top, b.bottom]) && meet([a.left, a.right], [b.left, b.right]);
}

/** Of indexes in any order; there must be one. */
export function runOver(indexes: number[]): Run {
  return [indexes.reduce((a, b) => Math.min(a, b)), indexes.reduce((a, b) => Math.max(a, b))];
}
