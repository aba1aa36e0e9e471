import { oneLine } from '../../checks/plain.ts';
import { isMeasured } from '../cells/limits.ts';
import { listedIn } from '../cells/margins.ts';
import type { Prompt } from '../cells/prompts.ts';
import { kindDoubt, type ReadCheck, type ReadKind } from '../cells/read-check.ts';
import { readTypedRow } from '../cells/read-table-row.ts';
import { withTypedSecondCells } from '../cells/second-cells.ts';
import { type Cells, unreadDoubts } from '../cells/table-cells.ts';
import type { FieldRole } from '../mapping/mapping.ts';
import { clip, filled, folded } from '../texts.ts';
import type { Asked } from './answers.ts';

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

/** A line with one of these of its own is another check, even under the name of the line before. */
export const TELLS_APART = ['part', 'location', ...SAYS_HOW] as const;

const MAX_PART_LENGTH = 60;

export interface TypedLine {
  cells: Cells;
  second: Cells;
  asked: Asked;
  /** Options in the check's own name. */
  prompt?: Prompt;
  /** Whether it has only the name of the line before it. */
  isCarried?: boolean;
  /** Whether it shares its name with the line before or after it. */
  isShared?: boolean;
  firstText?: string;
  usualKind?: ReadKind;
  pointMayGroup?: boolean;
}

/** A line as a person typed it: a check for each prompt, and for each of "1. … 2. …" in its name. */
export function checksOn(line: TypedLine): ReadCheck[] {
  const { second, asked, prompt, pointMayGroup, usualKind } = line;
  const standard =
    asked.ownLimit ?? (filled([line.cells.standard, asked.printedLimit]).join('\n') || undefined);
  const text = filled([line.cells.check, asked.caption]).join(' · ');
  const cells = { ...line.cells, standard, part: line.cells.part ?? partOf(line) };
  const printed = asked.printed.map((each) => each.prompt);
  const prompts = printed.length > 0 ? printed : prompt ? [prompt] : asked.past;

  const names = SAYS_HOW.some((role) => cells[role]) ? [text] : listedIn(text);
  const secondNames = names.length > 1 ? listedIn(second.check ?? '') : [second.check];
  const isMatched = secondNames.length === names.length;
  const read = names.flatMap((check, at) => {
    const translated = { ...second, check: isMatched ? secondNames[at] : undefined };
    return readTypedRow({ ...cells, check }, prompts, pointMayGroup, usualKind).map((each) =>
      withTypedSecondCells(each, { ...cells, check }, translated),
    );
  });
  read[0]?.doubts.push(...unreadDoubts(filled([asked.strayLimit])));
  if (!isMatched) read[0]?.doubts.push(...unreadDoubts(filled([second.check])));
  for (const [at, { text: word, isKnown }] of asked.printed.entries()) {
    const isExplained = isKnown || cells.kind || abbreviates(word, text) || isMeasured(text);
    if (!isExplained) read[at]?.doubts.push(kindDoubt(word, 'reading'));
  }
  return read;
}

/** Lines that share a name are told apart by what each of them asks. */
function partOf({ cells, asked, isCarried, isShared, firstText }: TypedLine): string | undefined {
  if (isShared && asked.printed.length === 1) return asked.printed[0]?.prompt.part;
  const own = cells.location ?? cells.standard ?? firstText;
  const isTold = asked.printed.length > 0;
  return isCarried && own && !isTold ? clip(oneLine(own), MAX_PART_LENGTH) : undefined;
}

/** "WB" beside "Wet bulb", or "PUE" beside "PUE (on the screen)". */
function abbreviates(word: string, label: string): boolean {
  const initials = label.split(/\s+/).map((each) => each[0]);
  return folded(label).startsWith(folded(word)) || folded(initials.join('')) === folded(word);
}
