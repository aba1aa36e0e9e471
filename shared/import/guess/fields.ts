import { crewSchema } from '../../operators/crews.ts';
import { type Column, columnOf } from '../columns.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import { readLimit } from '../limits.ts';
import { type Line, spanAt } from '../mapping/lines.ts';
import type { Block, FieldRole } from '../mapping/mapping.ts';
import { readPrompt, splitOptions } from '../prompts.ts';
import { useOfFrequency } from '../read/schedules.ts';
import { namesTick } from '../read/stacked-names.ts';
import { SCHEDULE_COLUMNS } from '../schedules/cells.ts';
import { secondColumnsIn } from '../second-columns.ts';
import { distinct, filled, vocabulary } from '../sheet.ts';
import { namesRound, timesOf } from '../times.ts';
import { namesMeasure } from '../units.ts';
import { type Candidate, candidatesOf, isOpen } from './candidates.ts';
import { looseColumns } from './loose-columns.ts';
import { chooseNames } from './name-fields.ts';
import { isWords, mostly, shapeOf } from './shapes.ts';

const scheduleTitleOf = vocabulary(SCHEDULE_COLUMNS);
/** Like Frequency, these count only where every check says the same. */
const looseScheduleTitleOf = vocabulary({
  frequency:
    'when|how often|freq|due|cuándo|frecuencia|何时|频率|检查频率|巡检频率|Wann|Häufigkeit',
  crew: 'who|by whom|responsible|assigned to|trade|quién|responsable|负责人|责任人|责任班组|Wer',
});
const ALARM_TITLE = /alarm|trip|warn|critical|abnormal|报警|告警|跳闸/i;
const LIMIT_TITLE = /limit|\b(min|max)|限/i;
const REPEATABLE: Column[] = ['result', 'instructions', 'remarks', 'signature'];

/** The role of each field under a header, from its title where that is known, and else from its cells. */
export function guessFields(
  header: Line[],
  body: Line[],
  fixed: Map<number, FieldRole | undefined>,
): Pick<Block, 'fields' | 'second'> {
  const everyOne = candidatesOf(header, body, fixed);
  const titles: string[] = [];
  for (const { index, title } of everyOne) titles[index] = title;
  const translations = secondColumnsIn(Array.from(titles, (title) => title ?? ''));
  const all = everyOne.filter(({ index }) => !translations.some((each) => each.index === index));
  const has = (role: FieldRole): boolean => all.some((each) => each.role === role);

  markRounds(all, header);
  for (const each of all.filter(isOpen)) each.role = byTitle(each, all);
  const loose = looseColumns(all.filter(isOpen), all, body);
  for (const each of all.filter(isOpen)) each.role = loose.get(each.index);
  for (const each of all.filter(isOpen)) {
    const fact = MACHINE_COLUMNS.find((column) => column === each.meaning);
    // Without codes, a machine's type, place and tags have nowhere to go.
    if (fact && has('equipmentCode') && !has(fact)) each.role = fact;
  }
  chooseNames(all, body);
  markSchedule(all, body);
  for (const each of all.filter(isOpen)) each.role = byCells(each, all, header.length > 0);
  markMachines(all);
  markPrinted(all, body);

  const fields = Object.fromEntries(
    everyOne.flatMap(({ index, role }) => (role ? [[index, role]] : [])),
  );
  const language = translations[0]?.language;
  const seconds = translations.filter((each) => each.language === language && fields[each.of]);
  for (const { index, of } of seconds) fields[index] ??= fields[of] ?? 'skip';
  const second =
    language && seconds.length > 0
      ? { language, fields: seconds.map(({ index }) => index) }
      : undefined;
  return { fields, ...(second && { second }) };
}

/** A round's cells run from its time to the next round's. */
function markRounds(all: Candidate[], header: Line[]): void {
  const times = header.map(({ cells }) => timesOf(cells));
  const isDay = (title: string): boolean => /^(\d{1,2}日?|\d{4})$/.test(title);
  const starts = all.filter(
    ({ index, title }) => times.some((each) => each[index]) || namesRound(title) || isDay(title),
  );
  const [first, second] = starts;
  const width = first && second ? second.index - first.index : 2;
  for (const each of all.filter(isOpen)) {
    const start = starts.findLast(({ index }) => index <= each.index);
    if (start === each || (start && !each.title && each.index < start.index + width))
      each.role = 'result';
  }
}

function byTitle(each: Candidate, all: Candidate[]): FieldRole | undefined {
  const { meaning, cells, index } = each;
  if (!meaning || meaning === 'detail' || meaning === 'component' || meaning === 'check')
    return undefined;
  if (meaning !== 'equipmentCode' && MACHINE_COLUMNS.some((column) => column === meaning))
    return undefined;
  // "Time" in the corner is over the names, and names the rounds beside it.
  if (meaning === 'signature')
    return each === all[0] && mostly(cells, isWords) ? undefined : 'skip';
  if (meaning === 'number')
    return cells.length > 0 && mostly(cells, isWords) ? undefined : 'number';
  if (meaning === 'result') {
    if (mostly(cells, (cell) => shapeOf(cell) === 'limit')) return undefined;
    // Before the standard, it says in what state the machine is to be checked.
    const isEarly = all.some((other) => other.meaning === 'standard' && other.index > index);
    return isEarly && mostly(cells, (cell) => shapeOf(cell) !== 'number') ? 'remarks' : 'result';
  }
  return REPEATABLE.includes(meaning) || !all.some(({ role }) => role === meaning)
    ? meaning
    : undefined;
}

function markSchedule(all: Candidate[], body: Line[]): void {
  const name = all.findLast(({ role }) => role === 'check')?.index ?? -1;
  const saidIn = ({ index }: Candidate): string[] =>
    body.filter(({ cells }) => cells[name]).map(({ cells }) => cells[index] ?? '');
  const titled = (each: Candidate): FieldRole | undefined =>
    scheduleTitleOf(each.title.replace(/[(（].*/s, ''));
  const open = all.filter(isOpen);
  const when = open.find((each) => looseScheduleTitleOf(each.title) === 'frequency');
  const hasOwn =
    open.some((each) => titled(each) === 'repeats') || all.some(({ role }) => role === 'repeats');
  if (when && !hasOwn && useOfFrequency(saidIn(when))) when.role = 'frequency';
  const frequency = all.find(({ role }) => role === 'frequency');
  if (!hasOwn && !(frequency && useOfFrequency(saidIn(frequency)) === 'schedule')) return;
  for (const each of open) each.role ??= titled(each);
  const who = open.find((each) => looseScheduleTitleOf(each.title) === 'crew');
  const [crew, another] = distinct(who?.cells ?? []);
  if (
    who &&
    !another &&
    !all.some(({ role }) => role === 'crew') &&
    crewSchema.safeParse(crew).success
  )
    who.role ??= 'crew';
}

/** Figures under a title that is not known could be limits or past readings, so they are asked about. */
function byCells(each: Candidate, all: Candidate[], hasHeader: boolean): FieldRole | undefined {
  const { title, cells, index } = each;
  const has = (role: FieldRole): boolean => all.some((other) => other.role === role);
  const name = all.findLast(({ role }) => role === 'check')?.index ?? -1;
  const isAll = (...shapes: string[]): boolean =>
    mostly(cells, (cell) => shapes.includes(shapeOf(cell)));
  if (ALARM_TITLE.test(title)) return undefined;
  if (cells.length === 0) {
    // An empty column is a space for the answer, unless it seems to name a limit or a check.
    const isAsking =
      namesMeasure(title) ||
      LIMIT_TITLE.test(title) ||
      (namesTick(title) && /\S \S.*[^?？]$/.test(title));
    return isAsking ? undefined : index < name ? 'skip' : 'result';
  }
  if (index < name) return isAll('number') ? 'number' : undefined;
  const limits = cells.filter(
    (cell) => shapeOf(cell) === 'limit' || (isWords(cell) && readLimit(cell)?.normal),
  );
  const isLimits =
    limits.length * 3 > cells.length || cells.some((cell) => shapeOf(cell) === 'limit');
  const isPrinted = mostly(cells, (cell) => shapeOf(cell) !== 'number' && readPrompt(cell));
  const before = all[all.indexOf(each) - 1];
  if (!title && before?.role === 'prompt' && cells.some((cell) => shapeOf(cell) === 'prompt'))
    return 'prompt';
  if (isLimits && !has('standard') && (hasHeader || !isPrinted)) return 'standard';
  if (hasHeader && !has('options') && listsOptionsOf(each, all)) return 'options';
  if (
    isAll('unit') &&
    !has('unit') &&
    (title ||
      (cells.every((cell) => shapeOf(cell) === 'unit') &&
        has('prompt') === false &&
        all.some(
          (other) =>
            other.index > index &&
            other.cells.length > 0 &&
            mostly(other.cells, (cell) => shapeOf(cell) === 'limit'),
        )))
  )
    return 'unit';
  if (!title)
    return isPrinted && !has('result')
      ? 'prompt'
      : isWords(cells[0]) && all.some((other) => other.index > index && other.role === 'result')
        ? 'instructions'
        : undefined;
  return undefined;
}

/** "clear,fouled", where another field of the line says "clear". */
function listsOptionsOf({ cells }: Candidate, all: Candidate[]): boolean {
  const expected = all.flatMap((other) =>
    other.role === 'standard' || other.role === 'expected' ? other.cells : [],
  );
  return mostly(cells, (cell) => {
    const options = splitOptions(cell);
    return (
      options.length > 1 && expected.some((text) => options.includes(splitOptions(text)[0] ?? ''))
    );
  });
}

/** Answer fields under "UPS-A | UPS-B" or "1#机 | 2#机": titles that differ only in a number or a letter. */
function markMachines(all: Candidate[]): void {
  const answers = all.filter(({ role, isFixed }) => role === 'result' && !isFixed);
  const nameOf = ({ titles }: Candidate): string =>
    titles
      .filter((title) => !namesRound(title) && !columnOf(title) && shapeOf(title) !== 'number')
      .join(' ');
  const stemOf = (name: string): string => name.replace(/\d+|(?<![\p{L}])[A-Z](?![\p{L}])/gu, '#');
  const names = distinct(filled(answers.map(nameOf)));
  const isTimes =
    /week|day|month|round|visit|shift|check|test|reading|semana|d[ií]a|mes\b|turno|minggu|hari|[周日月次班週回]|\d[:/.-]\d/i;
  const [stem = '', another] = new Set(names.map(stemOf));
  if (
    names.length < 2 ||
    another !== undefined ||
    isTimes.test(names.join(' ')) ||
    !/\p{L}|#.*#/u.test(stem)
  )
    return;
  for (const each of answers) if (nameOf(each)) each.role = 'machine';
}

/** "OK" under every round was printed on the form. Under one, it is a past answer. */
function markPrinted(all: Candidate[], body: Line[]): void {
  const answers = all.filter(({ role, isFixed }) => role === 'result' && !isFixed);
  const cells = answers.flatMap((each) => each.cells);
  const isAsking = (cell: string): boolean =>
    shapeOf(cell) !== 'number' && readPrompt(cell) !== undefined;
  const rounds = answers.filter(
    ({ title, meaning, index }) =>
      title && !meaning && body.some((line) => line.cells[index] ?? spanAt(line, index)),
  );
  if (rounds.length > 1 && mostly(cells, isAsking))
    for (const each of answers) each.role = 'prompt';
}
