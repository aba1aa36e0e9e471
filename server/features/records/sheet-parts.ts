import { captionOf, type Scope } from './scope.ts';
import type { Cell } from './workbook.ts';

export function heads(values: (string | number | Date)[]): Cell[] {
  return values.map((value) => ({ value, look: 'head' }));
}

/** Three rows that say what a sheet is, of where and when, and how to read it. */
export function titleRows(scope: Scope, title: string, key: string): Cell[][] {
  return [
    [{ value: title, look: 'title' }],
    [{ value: captionOf(scope), look: 'caption' }],
    [{ value: key, look: 'caption' }],
  ];
}
