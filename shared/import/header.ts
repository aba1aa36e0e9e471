import type { Language } from '../words/languages.ts';
import type { RoundStart } from './answer-cells.ts';
import { type Column, columnOf } from './columns.ts';
import { MACHINE_COLUMNS } from './equipment/machine-columns.ts';
import { isOnlyLimit } from './limits.ts';
import { namesTick } from './log-columns.ts';
import { looseColumns, type Titled } from './loose-columns.ts';
import { isRowNumber, marginRole, printsPrompt } from './margins.ts';
import { isBarePrompt } from './prompts.ts';
import { TRANSLATABLE } from './second-cells.ts';
import { type SecondColumn, secondColumnsIn } from './second-columns.ts';
import { filled, type Row } from './sheet.ts';
import { isShiftName, timeOf, timesOf } from './times.ts';
import { namesMeasure } from './units.ts';

type Columns = Partial<Record<Column, number>>;

export interface Header {
  /** Its place among the sheet's filled rows. */
  at: number;
  rows: Row[];
  /** The text above each column. */
  titles: string[];
  columns: Columns & { check: number };
  /** The columns in a second language, keyed by what they translate. */
  second?: { language: Language; columns: Columns };
  /** The columns that are filled in on a round. */
  answers: RoundStart[];
  /** The titles of unknown columns that hold something, or seem to name a limit or a check. */
  unused: string[];
}

const MAX_ROWS_ABOVE = 30;
const SAMPLED_ROWS = 200;
const NAMES: Column[] = ['check', 'detail', 'component', 'equipment'];
const ALARM_TITLE = /alarm|trip|warn|critical|报警|告警|跳闸/i;
const LIMIT_TITLE = /limit|\b(min|max)|限/i;

export function findHeader(rows: Row[]): Header | undefined {
  const [first, second] = rows
    .slice(0, MAX_ROWS_ABOVE)
    .flatMap((_, at) => headerAt(rows, at) ?? []);
  // "Equipment | Boiler 2 | Area | North" above a table is a form's fields, with fewer known words.
  const isFields =
    first && second && second.at - first.at <= 3 && knownCount(second) > knownCount(first);
  const header = isFields ? second : first;
  // Under rows that already ask for answers, "Plant | OK" is one more of them.
  const asking = rows.slice(0, header?.at).filter(({ cells }) => printsPrompt(cells));
  return asking.length > 1 && header?.columns.kind === undefined ? undefined : header;
}

export function knownCount({
  columns,
  answers,
  second,
}: Pick<Header, 'answers' | 'second'> & { columns: Columns }): number {
  return Object.keys(columns).length + answers.length + Object.keys(second?.columns ?? {}).length;
}

/** The header that starts at this row, and takes in the next if that only subdivides it. */
export function headerAt(rows: Row[], at: number): Header | undefined {
  const [top, below] = [rows[at], rows[at + 1]];
  const nameAt =
    top?.cells.findIndex((cell) => NAMES.some((name) => name === columnOf(cell))) ?? -1;
  if (!top || nameAt < 0) return undefined;
  const isSubdivided = below && !below.afterGap && isSubheader(below, nameAt);
  const headerRows = isSubdivided ? [top, below] : [top];
  const titles = Array.from(
    { length: Math.max(...headerRows.map((row) => row.cells.length)) },
    (_, index) => filled(headerRows.map((row) => row.cells[index])).at(-1) ?? '',
  );
  const translations = secondColumnsIn(titles);
  const { columns, answers, unknown } = sortColumns(
    titles.map((title, index) => (translations.some((each) => each.index === index) ? '' : title)),
  );
  const { signature: _, ...telling } = columns;
  // One known word makes a header only alone or at the very top, where no label would be.
  const isAlone =
    columns.check !== undefined && (filled(titles).length === 1 + translations.length || at === 0);
  const isFields = columns.check === undefined && /[:：]$/.test(top.cells[nameAt] ?? '');
  if (isFields || (knownCount({ columns: telling, answers }) < 2 && !isAlone)) return undefined;

  const body = rows.slice(at + headerRows.length, at + SAMPLED_ROWS);
  const unused: string[] = [];
  const empty: string[] = [];
  for (const { index, title } of withoutLoose(unknown, columns, body)) {
    const hasLimits = body.some((row) => isOnlyLimit(row.cells[index] ?? ''));
    const isAlarm = ALARM_TITLE.test(title);
    if (hasLimits && !isAlarm && columns.standard === undefined) columns.standard = index;
    else if (hasLimits || isAlarm || LIMIT_TITLE.test(title)) unused.push(title);
    else if (index < nameAt && columns.section === undefined && isGrouping(body, index))
      columns.section = index;
    else if (namesMeasure(title) || body.some((row) => row.cells[index] && !marginRole(row.cells)))
      unused.push(title);
    else empty.push(title);
  }
  // An empty column is a space for the answer. But with no column of checks, it may be a check.
  const listsChecks = columns.check !== undefined || columns.detail !== undefined;
  unused.push(...empty.filter((title) => !listsChecks || namesOwnCheck(title)));
  const named = withNameColumn(columns, body);
  if (!named) return undefined;
  const header: Header = { at, rows: headerRows, titles, columns: named, answers, unused };
  for (const translation of translations) addTranslation(header, translation);
  return header;
}

/** Adds those that go by a looser name to `columns`, and gives back the rest. */
function withoutLoose(unknown: Titled[], columns: Columns, body: Row[]): Titled[] {
  Object.assign(columns, looseColumns(unknown, columns, body));
  return unknown.filter(({ index, title }) => {
    const fact = MACHINE_COLUMNS.find((column) => column === columnOf(title));
    if (fact && columns.equipmentCode !== undefined) columns[fact] ??= index;
    return !Object.values(columns).includes(index);
  });
}

/** "Belt OK", and not "Any problem?". */
function namesOwnCheck(title: string): boolean {
  return namesTick(title) && !isBarePrompt(title) && /\S \S.*[^?？]$/.test(title);
}

/** A checklist has one second language, so a column in a third is asked about. */
function addTranslation(header: Header, { language, index, of }: SecondColumn): void {
  const column = TRANSLATABLE.find((each) => header.columns[each] === of);
  if (column) header.second ??= { language, columns: {} };
  if (column && header.second?.language === language && !(column in header.second.columns))
    header.second.columns[column] = index;
  else header.unused.push(header.titles[index] ?? '');
}

function sortColumns(titles: string[]): {
  columns: Columns;
  answers: RoundStart[];
  unknown: Titled[];
} {
  const times = timesOf(titles);
  const columns: Columns = {};
  const answers: RoundStart[] = [];
  const unknown: Titled[] = [];
  const hasCodes = titles.some((title) => columnOf(title) === 'equipmentCode');
  titles.forEach((title, index) => {
    const named = columnOf(title);
    // Without codes, a machine's type, place and tags have nowhere to go.
    const known =
      named && !hasCodes && MACHINE_COLUMNS.some((each) => each === named) ? undefined : named;
    const column = known === 'check' && columns.check !== undefined ? 'detail' : known;
    if (times[index] || namesRound(title) || column === 'result')
      answers.push({ index, time: times[index] });
    else if (column && columns[column] === undefined) columns[column] = index;
    else if (title) unknown.push({ index, title });
  });
  return { columns, answers, unknown };
}

/** A time, a shift or a day of the month. */
function namesRound(title: string): boolean {
  return (
    timeOf(title) !== undefined ||
    isShiftName(title) ||
    /^(\d{1,2}日?|\d{4}(-\d\d-\d\d)?)$/.test(title)
  );
}

/** Whatever its title, a column of a few names, each beside several rows. */
function isGrouping(body: Row[], index: number): boolean {
  const names = new Set(filled(body.map((row) => row.cells[index])));
  return (
    names.size > 0 &&
    names.size * 2 <= body.length &&
    [...names].every((name) => /\p{L}/u.test(name))
  );
}

function isSubheader(row: Row, nameAt: number): boolean {
  const fits = (cell: string): boolean => columnOf(cell) !== undefined || namesRound(cell);
  return !row.cells[nameAt] && filled(row.cells).length > 1 && filled(row.cells).every(fits);
}

/** Which column names the checks depends on the others, and on what is under them. */
function withNameColumn(found: Columns, body: Row[]): Header['columns'] | undefined {
  const columns = { ...found };
  const cellsOf = (column: Column): string[] =>
    filled(body.map((row) => row.cells[columns[column] ?? -1]));
  const move = (from: Column, to: Column): void => {
    if (columns[from] === undefined) return;
    columns[to] = columns[from];
    delete columns[from];
  };
  const mostly = (column: Column, test: (cell: string) => boolean): boolean =>
    cellsOf(column).filter(test).length * 2 > cellsOf(column).length;
  const hasOtherName = NAMES.some((column) => column !== 'check' && columns[column] !== undefined);
  if (hasOtherName && mostly('check', isRowNumber)) move('check', 'number');
  if (columns.check !== undefined && columns.detail !== undefined) {
    // A name merged down beside several details is their group.
    const isGroup = new Set(cellsOf('check')).size * 1.3 < new Set(cellsOf('detail')).size;
    if (isGroup && columns.component === undefined)
      move(
        'check',
        columns.equipment === undefined && columns.section === undefined
          ? 'equipment'
          : 'component',
      );
  }
  const name = NAMES.find((column) => columns[column] !== undefined);
  if (name && name !== 'check') move(name, 'check');
  if (columns.detail !== undefined && columns.standard === undefined) move('detail', 'standard');
  if (
    columns.section === undefined &&
    columns.equipment === undefined &&
    columns.kind === undefined
  ) {
    const repeats = (column: Column): boolean =>
      new Set(cellsOf(column)).size < cellsOf('check').length;
    const group = (['component', 'location'] as const).find(
      (column) => columns[column] !== undefined && repeats(column),
    );
    if (group) move(group, 'section');
  }
  return columns.check === undefined ? undefined : { ...columns, check: columns.check };
}
