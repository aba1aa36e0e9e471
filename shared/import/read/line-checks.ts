import type { FieldRole } from '../mapping/mapping.ts';
import { listedIn } from '../margins.ts';
import type { Prompt } from '../prompts.ts';
import type { ReadCheck, ReadKind } from '../read-check.ts';
import { readTypedRow } from '../read-table-row.ts';
import { withTypedSecondCells } from '../second-cells.ts';
import { filled } from '../sheet.ts';
import { type Cells, unreadDoubts } from '../table-cells.ts';

/** A line that has one of these says how its check is answered. */
export const SAYS_HOW = [
  'kind',
  'unit',
  'min',
  'max',
  'criticalMin',
  'criticalMax',
  'severity',
  'options',
  'expected',
  'standard',
  'formula',
] as const satisfies FieldRole[];

export interface TypedLine {
  cells: Cells;
  second: Cells;
  prompts: Prompt[];
  usualKind?: ReadKind;
  pointMayGroup?: boolean;
}

/** A line as a person typed it. A name that lists "1. … 2. …" gives a check for each. */
export function checksOn({ cells, second, prompts, ...rest }: TypedLine): ReadCheck[] {
  const text = cells.check ?? '';
  const names = SAYS_HOW.some((role) => cells[role]) ? [text] : listedIn(text);
  const secondNames = names.length > 1 ? listedIn(second.check ?? '') : [second.check];
  const isMatched = secondNames.length === names.length;
  const read = names.flatMap((check, at) => {
    const translated = { ...second, check: isMatched ? secondNames[at] : undefined };
    return readTypedRow({ ...cells, check }, prompts, rest.pointMayGroup, rest.usualKind).map(
      (each) => withTypedSecondCells(each, { ...cells, check }, translated),
    );
  });
  if (!isMatched) read[0]?.doubts.push(...unreadDoubts(filled([second.check])));
  return read;
}
