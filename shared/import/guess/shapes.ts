import { valuesOf } from '../../checks/numbers.ts';
import { isOnlyLimit } from '../limits.ts';
import { isRowNumber, marginRole } from '../margins.ts';
import { isBarePrompt, isBlankMark } from '../prompts.ts';
import { filled } from '../sheet.ts';
import { namesRound } from '../times.ts';
import { unitOf } from '../units.ts';

// The guess goes by the shapes of cells before their words, since most languages are not known.

export type Shape = 'blank' | 'number' | 'round' | 'limit' | 'unit' | 'prompt' | 'code' | 'words';

const MAX_REMEMBERED = 20_000;
/** The same cells are looked at again after every correction. */
const remembered = new Map<string, Shape>();

export function shapeOf(cell: string | undefined): Shape {
  if (!cell) return 'blank';
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  const shape = remembered.get(cell) ?? findShape(cell);
  remembered.set(cell, shape);
  return shape;
}

function findShape(cell: string): Shape {
  if (cell.length > 80) return 'words';
  if (isBlankMark(cell)) return 'blank';
  if (isRowNumber(cell) || valuesOf(cell).length > 0) return 'number';
  if (namesRound(cell)) return 'round';
  if (isOnlyLimit(cell)) return 'limit';
  if (unitOf(cell)) return 'unit';
  if (isBarePrompt(cell)) return 'prompt';
  const isCode = /^[\w#./-]*\d[\w#./-]*$/.test(cell) && !/[a-z]{3}/.test(cell);
  return isCode || !/\p{L}/u.test(cell) ? 'code' : 'words';
}

export function isWords(cell: string | undefined): boolean {
  return shapeOf(cell) === 'words';
}

export function isName(cell: string | undefined): boolean {
  return isWords(cell) || shapeOf(cell) === 'code';
}

export function mostly<Item>(items: Item[], test: (item: Item) => unknown): boolean {
  return items.filter(test).length * 2 > items.length;
}

/** "Site: | North | Week: | 12", or "Make | : Example". */
export function isFormFields(cells: string[]): boolean {
  const texts = filled(cells);
  const asking = texts.filter((text) => /^[:：]|[:：][\s_]*$|__/.test(text));
  return asking.length * 3 >= texts.length || (texts.length < 2 && marginRole(cells) !== undefined);
}
