import type { Check, Section } from '../../checklists/checklist.ts';
import { oneLine } from '../../checks/plain.ts';
import { filled, joinNames } from '../texts.ts';
import type { ReadCheck } from './read-check.ts';
import { type Cells, readList, writeList } from './table-cells.ts';

// A row's texts in the second language, keyed by the columns that they translate.

/** The columns that an export repeats in the second language. */
export const TRANSLATED = [
  'section',
  'check',
  'part',
  'options',
  'location',
  'instructions',
  'criticalInstruction',
] as const;
/** In a typed row, these can end up in a check's instructions. */
const INSTRUCTIONS = ['standard', 'instructions', 'remarks', 'frequency'] as const;

export function writeSecondCells(item: Section | Check): Cells {
  const { secondInstructions: instructions, secondCriticalInstruction: criticalInstruction } = item;
  if ('checks' in item) return { section: item.secondTitle, instructions, criticalInstruction };
  const options = 'secondOptions' in item ? item.secondOptions : undefined;
  const { secondLabel: check, secondPart: part, secondLocation: location } = item;
  return {
    check,
    part,
    location,
    instructions,
    criticalInstruction,
    options: options && writeList(options),
  };
}

/** A name that is made of several cells, with the first text for any that has no second. */
export function secondName(
  first: (string | undefined)[],
  second: (string | undefined)[],
): string | undefined {
  return second.some(Boolean) ? joinNames(first.map((name, at) => second[at] || name)) : undefined;
}

/** Adds an exported row's second texts, as they stand. */
export function withSecondCells({ check, doubts }: ReadCheck, second: Cells): ReadCheck {
  const texts = {
    secondLabel: second.check,
    secondPart: second.part,
    secondLocation: second.location,
    secondInstructions: second.instructions,
    secondCriticalInstruction: second.criticalInstruction,
  };
  if (!second.options || !('options' in check)) return { check: { ...check, ...texts }, doubts };
  const secondOptions = readList(second.options);
  // With fewer or more texts than options, nothing says which is which.
  const fits =
    secondOptions.length === check.options.length &&
    secondOptions.every((text) => text.length <= 100);
  return fits
    ? { check: { ...check, ...texts, secondOptions }, doubts }
    : {
        check: { ...check, ...texts },
        doubts: [...doubts, { code: 'second-options', text: second.options, ways: [] }],
      };
}

/** Adds a typed row's second texts. Its instructions keep whatever was not translated. */
export function withTypedSecondCells(read: ReadCheck, first: Cells, second: Cells): ReadCheck {
  const before = read.check.instructions ?? '';
  let instructions = before;
  for (const column of INSTRUCTIONS) {
    const [from, to] = [first[column], second[column]];
    if (to)
      instructions = from
        ? instructions.replace(from, () => to)
        : filled([instructions, to]).join('\n');
  }
  return withSecondCells(read, {
    check: second.check && oneLine(second.check),
    part: second.part && oneLine(second.part),
    location: second.location && oneLine(second.location),
    options: second.options,
    criticalInstruction: second.criticalInstruction,
    instructions: instructions === before ? undefined : instructions,
  });
}
