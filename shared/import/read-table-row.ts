import { type CheckKind, checkSchema } from '../checklists/checklist.ts';
import { oneLine } from '../checklists/plain.ts';
import { readBounds } from './bounds.ts';
import type { Doubt } from './draft.ts';
import { isBlankMark, type Prompt, splitOptions } from './prompts.ts';
import { type Item, kindDoubt, type NewCheck, type ReadCheck, readCheck } from './read-check.ts';
import { filled } from './sheet.ts';
import { type Cells, type Extras, kindOf, readExtras, readList } from './table-cells.ts';
import { unitOf } from './units.ts';

function checkKindOf(cell: string | undefined): CheckKind | undefined {
  const kind = kindOf(cell?.replace(/[(（].*/, '') ?? '');
  return kind === 'section' || kind === 'checklist' ? undefined : kind;
}

export function unreadDoubts(texts: string[]): Doubt[] {
  return texts.length > 0 ? [{ code: 'unread-cell', text: texts.join(' | '), ways: [] }] : [];
}

function withExtras({ check, doubts }: ReadCheck, extras: Extras): ReadCheck {
  const { guidance, possible, meter, unread } = extras;
  const ofReading = check.kind === 'reading' ? { possible, meter } : {};
  return {
    check: { ...check, ...guidance, ...ofReading },
    doubts: [...doubts, ...unreadDoubts(unread)],
  };
}

/** An exported row, known by its id, says everything outright: nothing is read into its words. */
export function readExactRow(cells: Cells, pointMayGroup?: boolean): ReadCheck | undefined {
  const extras = readExtras(cells, pointMayGroup);
  if (!extras.guidance.id) return undefined;
  const limit = readBounds(cells.min, cells.max, { pointMayGroup });
  const [options, expected] = [readList(cells.options ?? ''), readList(cells.expected ?? '')];
  const { data } = checkSchema.safeParse({
    ...cells,
    kind: checkKindOf(cells.kind),
    label: cells.check,
    normal: limit?.normal,
    meter: undefined,
    whenAbnormal: undefined,
    options,
    expected,
  });
  const isSound = (check: NewCheck): boolean =>
    (check.kind === 'reading' || !limit) && expected.every((option) => options.includes(option));
  if (!data || !isSound(data)) return undefined;
  return withExtras({ check: data, doubts: limit?.doubt ? [limit.doubt] : [] }, extras);
}

/** A row as a person typed it, with the prompts printed in its answer cells: a check for each. */
export function readTypedRow(
  typed: Cells,
  prompts: Prompt[],
  pointMayGroup?: boolean,
): ReadCheck[] {
  const isKept = ([column, cell]: [string, string]): boolean =>
    column === 'check' || column === 'expected' || !isBlankMark(cell);
  const cells: Cells = Object.fromEntries(
    Object.entries(typed).filter(([column, cell]) => cell && isKept([column, cell])),
  );
  const kind = checkKindOf(cells.kind);
  const isYesNo = kind === 'choice' && /[/／]/.test(cells.kind ?? '');
  const isChoice = kind === 'choice' || cells.options;
  const item: Item = {
    label: oneLine(cells.check ?? ''),
    part: cells.part && oneLine(cells.part),
    kind,
    unit: cells.unit && (/^[℃℉]$/.test(cells.unit) ? unitOf(cells.unit) : oneLine(cells.unit)),
    min: cells.min,
    max: cells.max,
    options: cells.options
      ? readList(cells.options)
      : isYesNo
        ? splitOptions(cells.kind ?? '')
        : undefined,
    expected: isChoice || !isBlankMark(cells.expected ?? '') ? cells.expected : undefined,
    standard: cells.standard,
    instructions: filled([cells.detail, cells.instructions, cells.remarks, cells.frequency]).join(
      '\n',
    ),
    pointMayGroup,
  };
  const extras = readExtras(cells, pointMayGroup);
  const items =
    kind || prompts.length < 2 ? [{ ...item, prompt: prompts[0] }] : splitItem(item, prompts);
  return items.map(readCheck).map(({ check, doubts }) => {
    const unknownKind = cells.kind && !kind ? [kindDoubt(cells.kind, check.kind)] : [];
    const location = cells.location && oneLine(cells.location);
    return withExtras(
      { check: { ...check, location }, doubts: [...unknownKind, ...doubts] },
      extras,
    );
  });
}

/** Several answers on one row. The row's unit and limits belong to its readings. */
export function splitItem(item: Item, prompts: Prompt[]): Item[] {
  const hasReading = prompts.some((prompt) => prompt.kind === 'reading');
  return prompts.map((prompt) => {
    const { label, instructions } = item;
    const own = prompt.kind === 'reading' || !hasReading ? item : { label, instructions };
    return { ...own, prompt, part: prompt.part };
  });
}
