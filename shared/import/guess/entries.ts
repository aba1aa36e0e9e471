import { isShiftName, namesRound, timesOf } from '../cells/times.ts';
import type { Line } from '../mapping/lines.ts';
import { filled } from '../texts.ts';
import { isName } from './shapes.ts';

const TIME_TITLE =
  /\b(time|hours?|date|day|shift|hora|fecha|turno|uhrzeit|zeit|datum)\b|时 ?间|时刻|日 ?期|班[次制]/i;
const SIDE_COLUMNS = 4;

export function isTimeTitle(cell: string | undefined): boolean {
  return !!cell && cell.length < 20 && TIME_TITLE.test(cell) && !/[:：]/.test(cell);
}

/** The rows of a log, one for each round, and the column that their times run down. */
export interface Entries {
  column: number;
  rows: Set<Line>;
}

/** Times, shifts or dates down one side. Plain numbers count under "Time" or "Day", or beside no words. */
export function findEntries(rows: Line[]): Entries | undefined {
  const corner = Math.min(...rows.map(({ cells }) => cells.findIndex(Boolean)));
  const found = Array.from({ length: SIDE_COLUMNS }, (_, offset) => {
    const column = corner + offset;
    const cells = rows.map((row) => row.cells[column] ?? '');
    const titleAt = cells.slice(0, 30).findIndex(isTimeTitle);
    const times = timesOf(cells);
    const isEntry = (row: Line, at: number): boolean => {
      const cell = cells[at] ?? '';
      if (
        times[at] ||
        isShiftName(cell) ||
        /^\d\d[.:][03]0 \D{1,4}$/.test(cell) ||
        (namesRound(cell) && at > 0)
      )
        return true;
      const isCounted = /^\d{1,4}([.,]\d\d|日)?$/.test(cell) && at > Math.max(titleAt, 0);
      return isCounted && (titleAt >= 0 || !filled(row.cells).some(isName));
    };
    const entries = rows.filter(isEntry);
    const rest = rows.length - rows.indexOf(entries[0] as Line);
    const isLog =
      entries.length >= (titleAt >= 0 ? 2 : 3) &&
      entries[0] !== rows[0] &&
      entries.length * 3 >= rest;
    return { column, rows: new Set(isLog ? entries : []), isTimed: times.some(Boolean) };
  }).filter((each) => each.rows.size > 0);
  return found.find(({ isTimed }) => isTimed) ?? found[0];
}
