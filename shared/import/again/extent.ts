import type { Block } from '../mapping/mapping.ts';
import type { Area } from '../sheet.ts';

/** The first and the last index. */
export type Run = [number, number];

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

/** Of indexes in any order; there must be one. */
export function runOver(indexes: number[]): Run {
  return [indexes.reduce((a, b) => Math.min(a, b)), indexes.reduce((a, b) => Math.max(a, b))];
}
