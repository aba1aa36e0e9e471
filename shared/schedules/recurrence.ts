import { Temporal } from 'temporal-polyfill';
import { DAY_MS, MINUTE_MS } from '../time.ts';
import { longestStepDays, noticeDaysOf, openingBefore, openingDate } from './long-repeat.ts';
import { isLong } from './repeat-kinds.ts';
import {
  type LongRepeat,
  MAX_WINDOW_MONTHS,
  type Plan,
  type Repeat,
  type ShortRepeat,
} from './schedule.ts';

export interface Occurrence {
  opensAtMs: number;
  dueAtMs: number;
  closesAtMs: number;
  /** The end of the grace period. */
  missedAtMs: number;
  shift?: string;
  long?: boolean;
  noticeAtMs?: number;
}

interface Opening {
  atMs: number;
  /** On a day that is left out, an opening only closes the window before it. */
  wanted: boolean;
  shift?: { name: string; endsAtMs: number };
}

/** Only a long window can last this long. */
export const SHORT_WINDOW_DAYS = 33;

/** No window lasts this long, even across a change of the clocks. */
export function reachDays(repeat: Repeat): number {
  if (isLong(repeat)) return longestStepDays(repeat) + 1;
  if (repeat.kind === 'monthly') return SHORT_WINDOW_DAYS;
  return repeat.kind === 'weekly' ? 9 : 2;
}

export function dateAt(atMs: number, timeZone: string): Temporal.PlainDate {
  return Temporal.Instant.fromEpochMilliseconds(atMs).toZonedDateTimeISO(timeZone).toPlainDate();
}

/** How far the wall clock moves, which is an hour more or less across a change of the clocks. */
export function wallMinutesBetween(fromMs: number, toMs: number, timeZone: string): number {
  const wall = (atMs: number): Temporal.PlainDateTime =>
    Temporal.Instant.fromEpochMilliseconds(atMs).toZonedDateTimeISO(timeZone).toPlainDateTime();
  return wall(fromMs).until(wall(toMs), { largestUnit: 'minutes' }).minutes;
}

function timesOn(
  date: Temporal.PlainDate,
  repeat: Exclude<ShortRepeat, { kind: 'shifts' }>,
): string[] {
  switch (repeat.kind) {
    case 'hours': {
      const first = Temporal.PlainTime.from(repeat.time);
      return Array.from({ length: 24 / repeat.everyHours }, (_, step) =>
        first.add({ hours: step * repeat.everyHours }).toString(),
      );
    }
    case 'times':
      return repeat.times;
    case 'daily':
      return [repeat.time];
    case 'weekly':
      return repeat.weekdays.includes(date.dayOfWeek) ? [repeat.time] : [];
    case 'monthly':
      return date.day === Math.min(repeat.day, date.daysInMonth) ? [repeat.time] : [];
  }
}

function openingsOn(date: Temporal.PlainDate, repeat: ShortRepeat, timeZone: string): Opening[] {
  // A time that the clocks skip moves forward with them; one that they repeat is the first.
  const instant = (day: Temporal.PlainDate, plainTime: string): number =>
    day.toZonedDateTime({ timeZone, plainTime }).epochMilliseconds;
  const wanted = repeat.kind === 'monthly' || (repeat.weekdays?.includes(date.dayOfWeek) ?? true);
  if (repeat.kind !== 'shifts') {
    return timesOn(date, repeat).map((time) => ({ atMs: instant(date, time), wanted }));
  }
  return repeat.shifts.map(({ name, from, to }) => ({
    atMs: instant(date, from),
    wanted,
    shift: { name, endsAtMs: instant(to > from ? date : date.add({ days: 1 }), to) },
  }));
}

function shortOccurrences(
  { dueMinutes = Infinity, openMinutes = Infinity, graceMinutes }: Plan,
  repeat: ShortRepeat,
  timeZone: string,
  fromMs: number,
  toMs: number,
): Occurrence[] {
  const reach = reachDays(repeat);
  const firstDate = dateAt(fromMs, timeZone).subtract({ days: reach });
  const dayCount = firstDate.until(dateAt(toMs, timeZone)).days + reach + 1;
  const openings = Array.from({ length: dayCount }, (_, days) =>
    openingsOn(firstDate.add({ days }), repeat, timeZone),
  )
    .flat()
    // A shift that lies in a skipped hour does not happen.
    .filter(({ atMs, shift }) => !shift || shift.endsAtMs > atMs)
    .sort((a, b) => a.atMs - b.atMs || Number(a.wanted) - Number(b.wanted))
    .filter(({ atMs }, index, all) => atMs !== all[index + 1]?.atMs);

  return openings.flatMap(({ atMs: opensAtMs, wanted, shift }, index) => {
    const endMs = shift?.endsAtMs ?? openings[index + 1]?.atMs ?? Infinity;
    const closesAtMs = Math.min(endMs, opensAtMs + openMinutes * MINUTE_MS);
    if (!wanted || opensAtMs >= toMs || closesAtMs <= fromMs) return [];
    const dueAtMs = Math.min(closesAtMs, opensAtMs + dueMinutes * MINUTE_MS);
    const missedAtMs = closesAtMs + graceMinutes * MINUTE_MS;
    return { opensAtMs, dueAtMs, closesAtMs, missedAtMs, ...(shift && { shift: shift.name }) };
  });
}

/** Its days and months go by the wall clock, so a window that opens at midnight closes at midnight. */
function longOccurrence(
  plan: Plan,
  repeat: LongRepeat,
  timeZone: string,
  number: number,
): Occurrence {
  const opening = (at: number): Temporal.PlainDateTime =>
    openingDate(repeat, at).toPlainDateTime(repeat.time);
  const instant = (wall: Temporal.PlainDateTime): number =>
    wall.toZonedDateTime(timeZone).epochMilliseconds;
  const opens = opening(number);
  const opensAtMs = instant(opens);
  function after(months: number | undefined, minutes: number | undefined): number {
    const byMonths = months ? instant(opens.add({ months })) : Infinity;
    if (!minutes) return byMonths;
    const days = (minutes * MINUTE_MS) / DAY_MS;
    const byMinutes = Number.isInteger(days)
      ? instant(opens.add({ days }))
      : opensAtMs + minutes * MINUTE_MS;
    return Math.min(byMonths, byMinutes);
  }

  const closesAtMs = Math.min(
    instant(opening(number + 1)),
    after(plan.openMonths ?? MAX_WINDOW_MONTHS, plan.openMinutes),
  );
  const dueAtMs = Math.min(closesAtMs, after(plan.dueMonths, plan.dueMinutes));
  const missedAtMs = closesAtMs + plan.graceMinutes * MINUTE_MS;
  return { opensAtMs, dueAtMs, closesAtMs, missedAtMs, long: true };
}

/** Steps from opening to opening, so a yearly plan costs no more than a daily one. */
function longOccurrences(
  plan: Plan,
  repeat: LongRepeat,
  timeZone: string,
  fromMs: number,
  toMs: number,
): Occurrence[] {
  const occurrences: Occurrence[] = [];
  for (let number = openingBefore(repeat, dateAt(fromMs, timeZone)); ; number += 1) {
    const occurrence = longOccurrence(plan, repeat, timeZone, number);
    if (occurrence.opensAtMs >= toMs) return occurrences;
    if (occurrence.closesAtMs > fromMs) occurrences.push(occurrence);
  }
}

/** The plan's occurrences that are open at some time from `fromMs` up to `toMs`, in order. */
export function occurrencesBetween(
  plan: Plan,
  timeZone: string,
  fromMs: number,
  toMs: number,
): Occurrence[] {
  const { repeat } = plan;
  const occurrences = isLong(repeat)
    ? longOccurrences(plan, repeat, timeZone, fromMs, toMs)
    : shortOccurrences(plan, repeat, timeZone, fromMs, toMs);
  const noticeMs = noticeDaysOf(plan) * DAY_MS;
  if (noticeMs === 0) return occurrences;
  return occurrences.map((each) => ({ ...each, noticeAtMs: each.opensAtMs - noticeMs }));
}
