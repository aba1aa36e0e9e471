import { Temporal } from 'temporal-polyfill';
import { isLong } from './repeat-kinds.ts';
import { type DayOfMonth, LAST_WEEK, type LongRepeat, type Plan } from './schedule.ts';

const USUAL_NOTICE_DAYS = 14;
/** What repeats more often than this is routine, and gets no notice unless it asks. */
const SELDOM_DAYS = 56;

function stepOf({ kind, every }: LongRepeat): { unit: 'days' | 'months'; count: number } {
  if (kind === 'days' || kind === 'weeks')
    return { unit: 'days', count: kind === 'days' ? every : 7 * every };
  return { unit: 'months', count: kind === 'months' ? every : 12 * every };
}

/** No two openings are further apart. "The last Friday" wanders by up to a week. */
export function longestStepDays(repeat: LongRepeat): number {
  const { unit, count } = stepOf(repeat);
  return unit === 'days' ? count : 31 * count + 7;
}

export function noticeDaysOf({ repeat, noticeDays }: Pick<Plan, 'repeat' | 'noticeDays'>): number {
  const isSeldom = isLong(repeat) && longestStepDays(repeat) >= SELDOM_DAYS;
  return noticeDays ?? (isSeldom ? USUAL_NOTICE_DAYS : 0);
}

function dayIn(month: Temporal.PlainDate, on: DayOfMonth): Temporal.PlainDate {
  if ('day' in on) return month.with({ day: Math.min(on.day, month.daysInMonth) });
  const day = on.week === LAST_WEEK ? month.daysInMonth - 6 : 7 * on.week - 6;
  return weekdayFrom(month.with({ day }), on.weekday);
}

/** The first such weekday on or after a date. */
export function weekdayFrom(date: Temporal.PlainDate, weekday: number): Temporal.PlainDate {
  return date.add({ days: (weekday - date.dayOfWeek + 7) % 7 });
}

/**
 * The day of an opening; the first is number 0. Each is counted from the start and not from the one
 * before, so the 31st comes back after a short month, and 29 February in a leap year.
 */
export function openingDate(repeat: LongRepeat, number: number): Temporal.PlainDate {
  const { unit, count } = stepOf(repeat);
  const date = Temporal.PlainDate.from(repeat.start).add({ [unit]: number * count });
  return 'on' in repeat && repeat.on ? dayIn(date, repeat.on) : date;
}

/** The number of an opening that lies before this day, by two steps at most; or else 0. */
export function openingBefore(repeat: LongRepeat, date: Temporal.PlainDate): number {
  const { unit, count } = stepOf(repeat);
  const start = Temporal.PlainDate.from(repeat.start);
  const passed =
    unit === 'days'
      ? start.until(date).days
      : 12 * (date.year - start.year) + date.month - start.month;
  return Math.max(0, Math.floor((passed - 1) / count));
}
