import { oneLine, plain } from '../checks/plain.ts';
import { withNoExpected } from './answer-cells.ts';
import { columnOf } from './columns.ts';
import { isOnlyLimit, readLimit } from './limits.ts';
import { marginRole } from './margins.ts';
import { isBlankMark, type Prompt, readPrompt, statesAround } from './prompts.ts';
import type { Item } from './read-check.ts';
import { filled, joinNames, type Row } from './sheet.ts';
import { unitInLabel, unitOf } from './units.ts';

const TICKED =
  /\b(status|state|check|leaks?|noise|alarms?|test|blow ?down|ok|intact|clean|clear|in place|working)\b|\?$|状态|情况|是否|有无|检查|排污|异响|泄漏/i;
const PART =
  /^([a-cnr-w]{1,2}相?|[UI][a-c1-3]{1,2}|L\d(-L?[\dN])?|#?\d+#?|[ap]m|in|out|inlet|outlet|supply|return|[进出入]口?|[进出供回]水)$/i;

export interface LogColumn {
  index: number;
  /** The topmost name, when it spans several checks. */
  group?: string;
  /** The header row that holds the check's own name. */
  row: Row;
  item: Item;
}

type Said = Partial<Pick<Item, 'unit' | 'min' | 'max' | 'standard' | 'prompt'>>;
type RowSays = 'name' | 'unit' | 'min' | 'max' | 'standard';

/** The checks under a log's header rows, to the right of its column of times. */
export function logColumns(header: Row[], firstRound: Row, timeAt: number): LogColumn[] {
  const says = header.map((row, at) => (at === 0 ? 'name' : rowSays(row, timeAt)));
  const nameRows = header.filter((_, at) => says[at] === 'name');
  const width = Math.max(...header.map((row) => row.cells.length));
  const columns: LogColumn[] = [];
  let above: string[] = [];
  for (let index = timeAt + 1; index < width; index += 1) {
    if (!header.some((row) => row.cells[index])) continue;
    const own = nameRows.map((row) => row.cells[index] ?? '');
    const depth = own.findIndex(Boolean);
    // A name merged across columns is blank above all but the first of them.
    if (depth >= 0) above = [...above.slice(0, depth), ...own.slice(depth)];
    const said: Said = Object.assign(
      {},
      ...header.map((row, at) => saidIn(row.cells[index], says[at])),
    );
    const names = filled(above).map(oneLine);
    // A unit or a limit can also be the last line of one column's name.
    while (names.length > 1) {
      const last = names.at(-1) ?? '';
      if (isOnlyLimit(last)) said.standard = last;
      else if (isUnitSign(last)) said.unit = unitOf(last);
      else break;
      names.pop();
    }
    const row = nameRows.findLast((_, at) => names.includes(oneLine(above[at] ?? '')));
    if (row && !isMargin(names.at(-1) ?? ''))
      columns.push({ index, row, ...checkUnder(names, said, firstRound.cells[index] ?? '') });
  }
  const twins = columns.filter(({ group, item }) =>
    columns.some(
      (other) => other.item !== item && other.group === group && other.item.label === item.label,
    ),
  );
  for (const { item } of twins) item.part ??= item.unit;
  return columns;
}

/** A column's name that asks for a tick and not a number. */
export function namesTick(name: string): boolean {
  return TICKED.test(plain(name));
}

/** "°C" is one; "Amps" is also a name, and "A" may be a phase. */
function isUnitSign(cell: string): boolean {
  return unitOf(cell) !== undefined && !/^([ABCKL]|in|amps|volts|hours)$/i.test(plain(cell));
}

function isMargin(name: string): boolean {
  const column = columnOf(name);
  return (
    column === 'signature' ||
    column === 'remarks' ||
    column === 'number' ||
    marginRole([name]) !== undefined
  );
}

/** What a whole header row gives, by its name at the side or by what is in it. */
function rowSays(row: Row, timeAt: number): RowSays {
  const named = columnOf(row.cells[timeAt] || row.cells[0] || '');
  if (named === 'unit' || named === 'min' || named === 'max' || named === 'standard') return named;
  const cells = filled(row.cells.slice(timeAt + 1)).filter((cell) => !isBlankMark(cell));
  const isLimits = cells.every((cell) => /\d/.test(cell) || readPrompt(cell)?.part === undefined);
  if (isLimits && cells.filter(isOnlyLimit).length * 2 > cells.length) return 'standard';
  const isUnits =
    cells.every((cell) => cell.length <= 8) && cells.filter(unitOf).length * 3 > cells.length * 2;
  return isUnits && cells.some(isUnitSign) ? 'unit' : 'name';
}

function saidIn(cell: string | undefined, says: RowSays = 'name'): Said {
  if (says === 'name' || !cell || isBlankMark(cell)) return {};
  if (says !== 'unit') return { [says]: cell };
  const prompt = unitOf(cell) ? undefined : readPrompt(cell);
  return prompt ? { prompt } : { unit: unitOf(cell) ?? oneLine(cell) };
}

function checkUnder(
  names: string[],
  said: Said,
  firstAnswer: string,
): Omit<LogColumn, 'index' | 'row'> {
  const own = names.at(-1) ?? '';
  // "Current" over "L1 | L2 | L3" is one label with parts, not a section.
  const part = names.length > 1 && PART.test(plain(own)) ? own : undefined;
  const path = part ? names.slice(0, -1) : names;
  // A name with a limit in it stays in the label, where the limit is read.
  const group = path.length > 1 && !readLimit(path[0] ?? '') ? path[0] : undefined;
  const item: Item = {
    ...said,
    label: joinNames(group ? path.slice(1) : path),
    part,
    unit:
      said.unit ??
      unitInLabel(own) ??
      names
        .filter((name) => name !== part)
        .map((name) => unitOf(name) ?? unitInLabel(name))
        .findLast(Boolean),
    prompt: said.prompt ?? optionsIn(own) ?? pastPrompt(firstAnswer),
    usualKind: namesTick(own) ? 'status' : 'reading',
  };
  return { group, item };
}

/** "Pump (On/Off)", "Leaks Y/N". */
function optionsIn(name: string): Prompt | undefined {
  const prompt = readPrompt(/[^( ]{1,8}\/[^) ]{1,16}(?=\)?$)/.exec(plain(name))?.[0] ?? '');
  return prompt?.kind === 'reading' ||
    (prompt?.kind === 'choice' && !prompt.options.every(statesAround))
    ? undefined
    : prompt;
}

/** A past "Off" says which states there are, not which is the good one. */
function pastPrompt(cell: string): Prompt | undefined {
  const prompt = readPrompt(cell);
  return prompt && withNoExpected(prompt);
}
