import { Temporal } from 'temporal-polyfill';
import { MINUTE_MS } from '../time.ts';
import type { Plan, Repeat } from './schedule.ts';

export interface Occurrence {
  opensAtMs: number;
  dueAtMs: number;
  closesAtMs: number;
  /** The end of the grace period. */
  missedAtMs: number;
  shift?: string;
}

interface Opening {
  atMs: number;
  /** On a day that is left out, an opening only closes the window before it. */
  wanted: boolean;
  shift?: { name: string; endsAtMs: number };
}

export const LONGEST_WINDOW_DAYS = 33;

/** No window lasts this long, even across a change of the clocks. */
export function reachDays({ kind }: Repeat): number {
  if (kind === 'monthly') return LONGEST_WINDOW_DAYS;
  return kind === 'weekly' ? 9 : 2;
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

function timesOn(date: Temporal.PlainDate, repeat: Exclude<Repeat, { kind: 'shifts' }>): string[] {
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

function openingsOn(date: Temporal.PlainDate, repeat: Repeat, timeZone: string): Opening[] {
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

/** The plan's occurrences that are open at some time from `fromMs` up to `toMs`, in order. */
export function occurrencesBetween(
  { repeat, dueMinutes = Infinity, openMinutes = Infinity, graceMinutes }: Plan,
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
