import type { Schedule } from '../../schedules/schedule.ts';
import { guardFormula } from '../../text.ts';
import { columnOf } from '../cells/columns.ts';
import { SCHEDULE_COLUMNS, SCHEDULE_FIELDS } from './cells.ts';
import { writeSchedule } from './plans.ts';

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
    return [...named, ...SCHEDULE_FIELDS.map((column) => cells[column])].map((cell = '') =>
      guardFormula(cell.trim()),
    );
  });
  const [top = [], ...below] = rows.map((row) => [...row, ...SCHEDULE_FIELDS.map(() => '')]);
  const headers = SCHEDULE_FIELDS.map((column) => SCHEDULE_COLUMNS[column].split('|')[0] ?? column);
  return [[...titles, ...headers], top, ...own, ...below];
}
