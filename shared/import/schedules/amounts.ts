import { calendarDate } from '../../calendar-date.ts';
import { plain } from '../../checks/plain.ts';
import { Tokens } from './tokens.ts';

/** As YYYY-MM-DD, and not yet known to be a real date. */
export function takeDate(tokens: Tokens): string | undefined {
  const [iso] = tokens.take(/=(\S+)/) ?? [];
  if (iso) return iso;
  const [before, month, after, year] =
    tokens.take(/(?:#?(\d\d?) (?:of )?)?m(\d+)(?: #?(\d\d?))?(?: of)? (\d{4})/) ?? [];
  if (!month) return undefined;
  return `${year}-${month.padStart(2, '0')}-${(before ?? after ?? '').padStart(2, '0')}`;
}

/** "2027-04-01", "1 April 2027", "2027年4月1日" or "30/04/2027", as YYYY-MM-DD. */
export function readDate(cell: string): string | undefined {
  const tokens = new Tokens(cell);
  const date = takeDate(tokens);
  return tokens.isSpent ? calendarDate.safeParse(date).data : undefined;
}

export interface Span {
  minutes?: number;
  months?: number;
}

const DAY_MINUTES = 24 * 60;
const MINUTES_IN: Record<string, number> = { W: 7 * DAY_MINUTES, D: DAY_MINUTES, H: 60, MIN: 1 };
export const MONTHS_IN: Record<string, number> = { Y: 12, Q: 3, M: 1 };

/** "1 month", "a quarter", "2 weeks", "1.5 hours" or "none". */
export function readSpan(cell: string): Span | undefined {
  const tokens = new Tokens(cell.replace(/(?<=\d),(?=\d\d?(?!\d))/, '.'));
  const [amount = '1', unit] = tokens.take(/(?:([\d.]+) )?(Y|Q|M|W|D|H|MIN)/) ?? [];
  const isNone = !unit && tokens.take(/0/);
  if (!tokens.isSpent) return undefined;
  if (!unit) return isNone ? { minutes: 0 } : undefined;
  const months = MONTHS_IN[unit];
  if (months) return { months: Number(amount) * months };
  return { minutes: Math.round(Number(amount) * (MINUTES_IN[unit] ?? 0)) };
}

/** A bare number is of days, and a month has 30. */
export function readDays(cell: string): number | undefined {
  if (/^\d+(\.0)?$/.test(plain(cell))) return Number(plain(cell));
  const span = readSpan(cell);
  return span && (span.months ? 30 * span.months : (span.minutes ?? 0) / DAY_MINUTES);
}

export function counted(count: number, unit: string): string {
  return `${count} ${unit}${count === 1 ? '' : 's'}`;
}

export function writeSpan({ months, minutes }: Span): string {
  if (months) return counted(months, 'month');
  if (minutes === undefined) return '';
  if (minutes > 0 && minutes % DAY_MINUTES === 0) return counted(minutes / DAY_MINUTES, 'day');
  return minutes % 60 === 0 ? counted(minutes / 60, 'hour') : counted(minutes, 'minute');
}
