import { valuesOf } from '../../checks/numbers.ts';
import { plain } from '../../checks/plain.ts';
import { isOnlyLimit } from '../cells/limits.ts';
import { isRowNumber, marginRole } from '../cells/margins.ts';
import { isBarePrompt, isBlankMark } from '../cells/prompts.ts';
import { namesRound } from '../cells/times.ts';
import { unitOf } from '../cells/units.ts';
import { remembering } from '../remembering.ts';
import { filled, folded } from '../texts.ts';

// The guess goes by the shapes of cells before their words, since most languages are not known.

export type Shape = 'blank' | 'number' | 'round' | 'limit' | 'unit' | 'prompt' | 'code' | 'words';

const shapeOfText = remembering((cell: string): Shape => {
  if (cell.length > 80) return 'words';
  if (isBlankMark(cell)) return 'blank';
  if (isRowNumber(cell) || valuesOf(cell).length > 0) return 'number';
  if (namesRound(cell)) return 'round';
  if (isOnlyLimit(cell)) return 'limit';
  if (unitOf(cell)) return 'unit';
  if (isBarePrompt(cell)) return 'prompt';
  const isCode = /^[\w#./-]*\d[\w#./-]*$/.test(cell) && !/[a-z]{3}/.test(cell);
  return isCode || !/\p{L}/u.test(cell) ? 'code' : 'words';
});

export function shapeOf(cell: string | undefined): Shape {
  return cell ? shapeOfText(cell) : 'blank';
}

/** A test for cells of any of these shapes. */
export function shaped(...shapes: Shape[]): (cell: string | undefined) => boolean {
  return (cell) => shapes.includes(shapeOf(cell));
}

export const isWords = shaped('words');
export const isName = shaped('words', 'code');
export const isNumber = shaped('number');
export const isLimit = shaped('limit');
export const isPrinted = shaped('prompt', 'unit');

export function mostly<Item>(items: Item[], test: (item: Item) => unknown): boolean {
  return items.filter(test).length * 2 > items.length;
}

/** What "Pump 1" and "Pump 2", or "Hall A" and "Hall B", have in common. */
export function stemOf(text: string): string {
  return folded(plain(text).replace(/\d+|(?<!\p{L})[A-Z](?!\p{L})/gu, ''));
}

/** "Zone 1 | Zone 2 | Zone 3 | Zone 4" */
export function isSeries(texts: string[]): boolean {
  const stem = stemOf(texts[0] ?? '');
  return texts.every(isName) && texts.filter((text) => stemOf(text) === stem).length > 3;
}

/** Whether the cells go 1, 2, 3, as the days of a month do. */
export function countsUp(cells: string[]): boolean {
  return cells.every((cell, at) => Number.parseInt(cell.replace('(', ''), 10) === at + 1);
}

/** "Site: | North | Week: | 12", or "Make | : Example". */
export function isFormFields(cells: string[]): boolean {
  const texts = filled(cells);
  const asking = texts.filter((text) => /^[^\d(（]{0,20}[:：]|[:：][\s_]*$|__/.test(text));
  return asking.length * 3 >= texts.length || (texts.length < 2 && marginRole(cells) !== undefined);
}
