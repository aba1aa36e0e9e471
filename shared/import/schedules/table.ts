import { Temporal } from 'temporal-polyfill';
import { crewSchema } from '../../operators/crews.ts';
import { takesNotice } from '../../schedules/repeat-kinds.ts';
import type { Schedule } from '../../schedules/schedule.ts';
import { guardFormula } from '../../text.ts';
import { columnOf, kindOf } from '../columns.ts';
import type { DraftBuilder } from '../draft-builder.ts';
import { findHeader, type Header, headerAt } from '../header.ts';
import { isBlankMark } from '../prompts.ts';
import { clip, distinct, filled, type Row, type Sheet, vocabulary } from '../sheet.ts';
import { unguardFormula } from '../table-cells.ts';
import { readDays } from './amounts.ts';
import {
  MAX_SCHEDULE_CELL_LENGTH,
  MAX_TABLE_SCHEDULES,
  SCHEDULE_COLUMNS,
  type ScheduleCells,
  type ScheduleColumn,
} from './cells.ts';
import { readSchedule, writeSchedule } from './plans.ts';

// Schedules are not part of a checklist, so they are added to its table last, and taken out first.

const COLUMNS = Object.keys(SCHEDULE_COLUMNS) as ScheduleColumn[];
const titleOf = vocabulary(SCHEDULE_COLUMNS);
/** Like Frequency, these count only where every check says the same. */
const looseTitleOf = vocabulary({
  repeats: 'when|how often|freq|due|cuándo|frecuencia|何时|频率|检查频率|巡检频率|Wann|Häufigkeit',
  crew: 'who|by whom|responsible|assigned to|trade|quién|responsable|负责人|责任人|责任班组|Wer',
});
const typeOf = vocabulary({ schedule: 'schedule|programación|计划' });
/** Whether cells can be read does not depend on the day. */
const ANY_DAY = Temporal.PlainDate.from('2024-01-01');

/** An exported checklist, with a row for each schedule under its own. */
export function withSchedules(table: string[][], schedules: Schedule[]): string[][] {
  const [titles = [], ...rows] = table;
  if (schedules.length === 0) return table;
  const own = schedules.map(writeSchedule).map((cells) => {
    const first: Record<string, string> = { kind: 'schedule', check: cells.name };
    const named = titles.map((title, at) => {
      const column = columnOf(title) ?? '';
      return at === titles.findIndex((each) => columnOf(each) === column) ? first[column] : '';
    });
    return [...named, ...COLUMNS.map((column) => cells[column])].map((cell = '') =>
      guardFormula(cell.trim()),
    );
  });
  const [top = [], ...below] = rows.map((row) => [...row, ...COLUMNS.map(() => '')]);
  const headers = COLUMNS.map((column) => SCHEDULE_COLUMNS[column].split('|')[0] ?? column);
  return [[...titles, ...headers], top, ...own, ...below];
}

interface Table {
  header: Header;
  indexes: [ScheduleColumn, number][];
  /** Down to another table's header, and without repeats of its own. */
  body: Row[];
  headers: Row[];
  /** A Frequency of daily or more often. It says too little of the times to be made a schedule unasked. */
  frequency?: string;
}

function tableIn({ rows }: Sheet, header: Header, isOnlyOne: boolean): Table | undefined {
  const { titles, columns, at } = header;
  const known = titles.map((title) => titleOf(title.replace(/[(（].*/s, '')));
  const isNamed = known.includes('repeats');
  const loose = titles.map(looseTitleOf);
  const index = isNamed
    ? known.indexOf('repeats')
    : (columns.frequency ?? loose.indexOf('repeats'));
  if (index < 0 || !(isNamed || isOnlyOne)) return undefined;

  const [body, headers]: [Row[], Row[]] = [[], [...header.rows]];
  for (let next = at + header.rows.length; next < rows.length; next += 1) {
    const row = rows[next] as Row;
    if (row.cells.join() === header.rows[0]?.cells.join()) headers.push(row);
    else if (row.afterGap && headerAt(rows, next)) break;
    else body.push(row);
  }
  const saidUnder = (column: number): string[] =>
    body.filter((row) => row.cells[columns.check]).map((row) => row.cells[column] ?? '');
  const said = saidUnder(index);
  const [repeats = '', another] = distinct(isNamed ? filled(said) : said);
  if (another !== undefined && (!isNamed || index === columns.section)) return undefined;
  // A Frequency column is each check's own, unless all agree. A bare number may be hertz.
  const read = isNamed ? undefined : readSchedule({ repeats }, ANY_DAY);
  if (read && (!('plan' in read) || /^\d+$/.test(repeats))) return undefined;
  if (read && !takesNotice(read.plan.repeat.kind))
    return { header, body, headers, indexes: [['repeats', index]], frequency: repeats };

  known[index] = 'repeats';
  const [crew, otherCrew] = distinct(filled(saidUnder(loose.indexOf('crew'))));
  if (!known.includes('crew') && !otherCrew && crewSchema.safeParse(crew).success)
    known[loose.indexOf('crew')] = 'crew';
  const indexes = COLUMNS.map((column): [ScheduleColumn, number] => [
    column,
    known.indexOf(column),
  ]);
  return { header, body, headers, indexes: indexes.filter(([, each]) => each >= 0) };
}

function cellsOf({ header, indexes }: Table, row: Row): ScheduleCells {
  const cells = indexes.map(([column, index]) => {
    const typed = unguardFormula(row.cells[index] ?? '');
    // "None" under Notice turns the default off.
    const isBlank = isBlankMark(typed) && !(column === 'notice' && readDays(typed) === 0);
    const cell = isBlank ? '' : clip(typed, MAX_SCHEDULE_CELL_LENGTH);
    // "30" under "Window (days)"
    const [, unit] = /[(（](.{1,20})[)）]/.exec(header.titles[index] ?? '') ?? [];
    return [column, unit && column !== 'crew' && /^[\d.,]+$/.test(cell) ? `${cell} ${unit}` : cell];
  });
  return Object.fromEntries(cells);
}

function isScheduleRow({ header: { columns } }: Table, { cells }: Row): boolean {
  return typeOf(cells[columns.kind ?? -1] ?? '') !== undefined;
}

function isCheckRow({ header: { columns } }: Table, { cells }: Row): boolean {
  const kind = kindOf(cells[columns.kind ?? -1] ?? '');
  return (
    kind !== 'checklist' && kind !== 'section' && !!cells[columns.check] && filled(cells).length > 1
  );
}

/** The sheet as it would be with no schedules in it. */
function without(sheet: Sheet, table: Table, builder: DraftBuilder): Sheet {
  const within = new Set([...table.headers, ...table.body]);
  const rows = sheet.rows.flatMap((row) => {
    if (!within.has(row)) return row;
    const cells = row.cells.map((cell, at) =>
      table.indexes.some(([, index]) => index === at) ? '' : cell,
    );
    cells.length = cells.findLastIndex(Boolean) + 1;
    if (cells.length > 0 && !isScheduleRow(table, row)) return { ...row, cells };
    builder.mark(row, 'schedule');
    return [];
  });
  return { ...sheet, rows };
}

type Found = { cells: ScheduleCells; row: Row };

/** The one schedule that stands beside the checks. It is given by the first of them, and may be repeated below. */
function besideChecks(found: Found[], isEverywhere: boolean, builder: DraftBuilder): Found[] {
  const stated = found.filter(({ cells }) => Object.values(cells).some(Boolean));
  const [first] = stated;
  if (!first) return [];
  const said = COLUMNS.map((column) => distinct(filled(stated.map(({ cells }) => cells[column]))));
  const mixed = said.find((texts) => texts.length > 1);
  if (mixed || !isEverywhere || !found[0]?.cells.repeats) {
    const text = (mixed ?? said.flat()).join(' | ');
    builder.ask({ code: 'mixed-schedules', text, ways: [] }, first.row.source);
    return [];
  }
  const merged = COLUMNS.flatMap((column, at) =>
    column in first.cells ? [[column, said[at]?.[0] ?? '']] : [],
  );
  return [{ ...first, cells: Object.fromEntries(merged) }];
}

/** Takes the schedules out of a file's tables. One that cannot be read whole is asked about. */
export function takeSchedules(
  all: Sheet[],
  builder: DraftBuilder,
): { sheets: Sheet[]; schedules: ScheduleCells[]; frequency?: string } {
  const [own, beside]: [Found[], Found[]] = [[], []];
  const isOnlyOne = all.filter(({ isHidden }) => !isHidden).length === 1;
  let isEverywhere = true;
  let frequency: string | undefined;
  const sheets = all.map((sheet) => {
    const header = sheet.isHidden ? undefined : findHeader(sheet.rows);
    const table = header && tableIn(sheet, header, isOnlyOne);
    if (header && !table) isEverywhere = false;
    if (!table) return sheet;
    frequency = table.frequency;
    for (const row of frequency ? [] : table.body) {
      const cells = cellsOf(table, row);
      const name = unguardFormula(row.cells[table.header.columns.check] ?? '');
      if (isScheduleRow(table, row)) own.push({ row, cells: { name: clip(name, 100), ...cells } });
      else if (Object.values(cells).some(Boolean) || isCheckRow(table, row))
        beside.push({ row, cells });
    }
    return without(sheet, table, builder);
  });

  const schedules = [...own, ...besideChecks(beside, isEverywhere, builder)].flatMap(
    ({ cells, row }, at) => {
      const read =
        at < MAX_TABLE_SCHEDULES ? readSchedule(cells, ANY_DAY) : ({ unread: 'repeats' } as const);
      if ('plan' in read) return cells;
      builder.ask(
        { code: 'unread-schedule', text: cells[read.unread] ?? '', ways: [] },
        row.source,
      );
      return [];
    },
  );
  return { sheets, schedules, frequency };
}
