import { checkSchema } from '../../checklists/checklist.ts';
import { fieldsOf, type KindField, rulesOf } from '../../checks/kinds.ts';
import { oneLine } from '../../checks/plain.ts';
import type { Doubt, Way } from '../draft/draft.ts';
import { filled } from '../texts.ts';
import { columnOf, kindOf } from './columns.ts';
import { isBlankMark, type Prompt, splitOptions } from './prompts.ts';
import {
  type Item,
  kindDoubt,
  type NewCheck,
  type ReadCheck,
  type ReadKind,
  readCheck,
} from './read-check.ts';
import {
  type Cells,
  readExtras,
  readFields,
  readFlag,
  readList,
  strayAlarmCells,
  unreadDoubts,
} from './table-cells.ts';
import { readUnitCell } from './unit-cell.ts';

function checkKindOf(cell: string | undefined): ReadKind | undefined {
  const kind = kindOf(cell?.replace(/[(（].*/, '') ?? '');
  if (kind === 'calculated') return 'reading';
  return kind === 'section' || kind === 'checklist' ? undefined : kind;
}

/** `readCheck` works these out from all that a typed row says. Other fields need their own cells. */
const INFERRED: KindField[] = ['unit', 'normal', 'options', 'expected'];

/** An exported row, known by its id, says everything outright: nothing is read into its words. */
export function readExactRow(cells: Cells, pointMayGroup?: boolean): ReadCheck | undefined {
  if (!cells.id) return undefined;
  const { guidance, unread } = readExtras(cells);
  const kind = checkKindOf(cells.kind);
  if (!guidance.id || !kind) return undefined;
  const own = fieldsOf(kind);
  const { values, doubts } = readFields(own, cells, pointMayGroup);
  const { data } = checkSchema.safeParse({
    ...cells,
    ...guidance,
    ...values,
    kind,
    label: cells.check,
  });
  const hasStrayLimit = !own.includes('normal') && (cells.min || cells.max);
  if (!data || hasStrayLimit || rulesOf(data).fault?.(data)) return undefined;
  const stray = strayAlarmCells(own, cells);
  return { check: data, doubts: [...doubts, ...unreadDoubts([...unread, ...stray])] };
}

/** A row as a person typed it, with the prompts printed in its answer cells: a check for each. */
export function readTypedRow(
  typed: Cells,
  prompts: Prompt[],
  pointMayGroup?: boolean,
  usualKind?: ReadKind,
): ReadCheck[] {
  const isKept = ([column, cell]: [string, string]): boolean =>
    column === 'check' || column === 'expected' || !isBlankMark(cell);
  const cells: Cells = Object.fromEntries(
    Object.entries(typed).filter(([column, cell]) => cell && isKept([column, cell])),
  );
  const kind = checkKindOf(cells.kind);
  const isYesNo = kind === 'choice' && /[/／]/.test(cells.kind ?? '');
  const isChoice = kind === 'choice' || cells.options;
  const ofMeter = cells.perDayMin ?? cells.perDayMax ?? cells.multiplier ?? cells.rollsOverAt;
  const isMeter = readFlag(cells.meter) ?? (!!ofMeter || columnOf(cells.kind ?? '') === 'meter');
  const inUnitCell = readUnitCell(cells, kind === 'reading' || isMeter);
  const item: Item = {
    label: oneLine(cells.check ?? ''),
    part: cells.part && oneLine(cells.part),
    kind,
    unit: inUnitCell.unit,
    min: cells.min,
    max: cells.max,
    hasOtherLimits: isMeter || Boolean(cells.criticalMin ?? cells.criticalMax),
    options: cells.options
      ? readList(cells.options)
      : isYesNo
        ? splitOptions(cells.kind ?? '')
        : inUnitCell.options,
    expected: isChoice || !isBlankMark(cells.expected ?? '') ? cells.expected : undefined,
    standard: cells.standard,
    instructions: filled([cells.instructions, cells.remarks, cells.frequency]).join('\n'),
    pointMayGroup,
    usualKind,
  };
  const { guidance, unread } = readExtras(cells);
  const items =
    kind || inUnitCell.options || prompts.length < 2
      ? [{ ...item, prompt: inUnitCell.prompt ?? prompts[0] }]
      : splitItem(item, prompts);
  const read = items.map(readCheck);
  const stray = strayAlarmCells(
    read.flatMap(({ check }) => fieldsOf(check.kind)),
    cells,
  );
  // A type that we do not know matters only if no other cell shows the kind.
  const isShown = item.unit ?? item.min ?? item.max ?? item.options;
  const unknownKind = kind || isShown ? undefined : cells.kind;
  const doubtfulUnit = inUnitCell.isDoubtful && !kind ? cells.unit : undefined;
  const withKindDoubt = (doubts: Doubt[], check: NewCheck): Doubt[] => {
    // "об/мин" is asked about as a choice anyway, so it is enough to offer it as a unit there.
    if (doubtfulUnit && check.kind === 'choice') {
      const asUnit: Way = { name: 'own-limits', normal: {}, unit: doubtfulUnit };
      return doubts.map((doubt) => ({ ...doubt, ways: [...doubt.ways, asUnit] }));
    }
    const text = unknownKind ?? doubtfulUnit;
    return text ? [kindDoubt(text, check.kind), ...doubts] : doubts;
  };
  return read.map(({ check, doubts }) => {
    const location = cells.location && oneLine(cells.location);
    const stated = fieldsOf(check.kind).filter((field) => !INFERRED.includes(field));
    const fields = readFields(stated, isMeter ? { ...cells, meter: 'yes' } : cells, pointMayGroup);
    return {
      check: { ...check, location, ...guidance, ...fields.values } as NewCheck,
      doubts: [
        ...withKindDoubt(doubts, check),
        ...fields.doubts,
        ...unreadDoubts([...unread, ...stray]),
      ],
    };
  });
}

/** Several answers on one row. The row's unit and limits belong to its readings. */
function splitItem(item: Item, prompts: Prompt[]): Item[] {
  const hasReading = prompts.some((prompt) => prompt.kind === 'reading');
  return prompts.map((prompt) => {
    const { label, instructions } = item;
    const own = prompt.kind === 'reading' || !hasReading ? item : { label, instructions };
    return { ...own, prompt, part: prompt.part };
  });
}
