import { type Column, columnOf } from '../cells/columns.ts';
import { filledFields, type Line } from '../mapping/lines.ts';
import type { FieldRole } from '../mapping/mapping.ts';
import { filled } from '../texts.ts';
import { titlesOver } from './header.ts';
import { shapeOf } from './shapes.ts';

/** A field as the guess sees it. */
export interface Candidate {
  index: number;
  /** Its own lowest title, and not one that is merged over it from the left. */
  title: string;
  titles: string[];
  /** What its title means, if we know it. */
  meaning?: Column;
  /** The filled cells under the header. */
  cells: string[];
  role?: FieldRole;
  /** Pointed at, with or without a role. */
  isFixed: boolean;
}

export function isOpen({ role, isFixed }: Candidate): boolean {
  return !role && !isFixed;
}

export function candidatesOf(
  header: Line[],
  body: Line[],
  fixed: Map<number, FieldRole | undefined>,
): Candidate[] {
  const indexes = new Set([...filledFields([...header, ...body]), ...fixed.keys()]);
  return [...indexes]
    .sort((a, b) => a - b)
    .map((index) => {
      const own = filled(header.map(({ cells }) => cells[index]));
      const cells = filled(body.map((line) => line.cells[index])).filter(
        (cell) => shapeOf(cell) !== 'blank',
      );
      return {
        index,
        title: own.at(-1) ?? '',
        titles: titlesOver(header, index),
        meaning: columnOf(own.join(' ')) ?? own.map(columnOf).findLast(Boolean),
        cells,
        role: fixed.get(index),
        isFixed: fixed.has(index),
      };
    });
}

export function has(all: Candidate[], role: FieldRole): boolean {
  return all.some((each) => each.role === role);
}
