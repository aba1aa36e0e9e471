import { linesOf } from '../mapping/lines.ts';
import type { Block } from '../mapping/mapping.ts';
import type { Sheet } from '../sheet.ts';
import { rolesAcross } from './across.ts';
import { guessDown, type Pointed } from './down.ts';
import { findAcross } from './find-across.ts';

export type Given = Pick<Block, 'area'> & Partial<Block>;

/**
 * Guesses at an area of a sheet. What is given stands: the way it runs, the usual kind, and the
 * roles that were pointed at. A block in which nothing looks like checks has no roles.
 */
export function guessBlock(sheet: Sheet, given: Given): Block {
  const { area, runs, usualKind } = given;
  const pointed = pointedIn(given);
  const rows = linesOf(sheet, { area, runs: 'down' });
  const across =
    runs === 'down' || rows.length === 0 ? undefined : findAcross(rows, runs === 'across');
  const empty: Block = { sheet: sheet.name, area, runs: runs ?? 'down', lines: {}, fields: {} };
  const block: Block = across
    ? { ...empty, runs: 'across', ...rolesAcross(rows, across, pointed) }
    : guessDown(rows, empty, pointed);
  return {
    ...block,
    ...(usualKind && { usualKind }),
    ...(given.typed && { typed: given.typed }),
    ...(given.pointed && { pointed: given.pointed }),
  };
}

function pointedIn({ pointed, lines = {}, fields = {}, second }: Given): Pointed {
  const seconds = second?.fields.filter((field) => pointed?.fields.includes(field)) ?? [];
  return {
    lines: new Map(pointed?.lines.map((index) => [index, lines[index]])),
    fields: new Map(pointed?.fields.map((index) => [index, fields[index]])),
    second: second && seconds.length > 0 ? { ...second, fields: seconds } : undefined,
  };
}
