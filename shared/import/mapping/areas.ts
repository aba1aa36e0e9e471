import type { Area, Row, Sheet } from '../sheet.ts';
import type { Block } from './mapping.ts';

export function areaAt(row: number, column: number): Area {
  return { top: row, left: column, bottom: row, right: column };
}

export function overlaps(a: Area, b: Area): boolean {
  return a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}

export function contains(outer: Area, inner: Area): boolean {
  const { top, left, bottom, right } = inner;
  return outer.top <= top && outer.left <= left && bottom <= outer.bottom && right <= outer.right;
}

export function isSameArea(a: Area, b: Area): boolean {
  return a.top === b.top && a.left === b.left && a.bottom === b.bottom && a.right === b.right;
}

/** The smallest area that holds both. */
export function around(a: Area, b: Area): Area {
  return {
    top: Math.min(a.top, b.top),
    left: Math.min(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.max(a.right, b.right),
  };
}

/** The part that two overlapping areas share. */
export function shared(a: Area, b: Area): Area {
  return {
    top: Math.max(a.top, b.top),
    left: Math.max(a.left, b.left),
    bottom: Math.min(a.bottom, b.bottom),
    right: Math.min(a.right, b.right),
  };
}

/** With lines from top to bottom and fields from left to right. Doing it twice undoes it. */
export function upright(area: Area, runs: Block['runs']): Area {
  if (runs === 'down') return area;
  return { top: area.left, left: area.top, bottom: area.right, right: area.bottom };
}

/** From A1 to the last cell with something in it. */
export function usedArea({ rows, merges = [] }: Sheet): Area {
  const ends = rows.map(({ source, cells }) => areaAt(source.row - 1, cells.length - 1));
  return [...ends, ...merges].reduce(around, areaAt(0, 0));
}

function rowsIn({ rows }: Sheet, { top, bottom }: Area): Row[] {
  return rows.filter(({ source: { row } }) => row > top && row <= bottom + 1);
}

function hasTextIn({ cells }: Row, { left, right }: Area): boolean {
  for (let at = left; at <= Math.min(right, cells.length - 1); at += 1) if (cells[at]) return true;
  return false;
}

export function hasText(sheet: Sheet, area: Area): boolean {
  return rowsIn(sheet, area).some((row) => hasTextIn(row, area));
}

/** The indexes that `linesOf` gives, without its work: this runs at each move of the cursor. */
export function filledLines(sheet: Sheet, area: Area, runs: Block['runs']): number[] {
  const rows = rowsIn(sheet, area);
  if (runs === 'down')
    return rows.filter((row) => hasTextIn(row, area)).map(({ source }) => source.row - 1);
  const columns = Array.from({ length: area.right - area.left + 1 }, (_, at) => area.left + at);
  return columns.filter((column) => rows.some(({ cells }) => cells[column]));
}

/** "A" for 0, and "AA" for 26. */
export function columnName(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnName(Math.floor(column / 26) - 1) + last;
}

/** 0 for "A", and 26 for "AA". */
export function columnIndex(name: string): number {
  return [...name].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** "B4:F20" */
export function areaName({ top, left, bottom, right }: Area): string {
  const [first, last] = [`${columnName(left)}${top + 1}`, `${columnName(right)}${bottom + 1}`];
  return first === last ? first : `${first}:${last}`;
}
