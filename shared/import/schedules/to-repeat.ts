import { Temporal } from 'temporal-polyfill';
import { calendarDate } from '../../calendar-date.ts';
import { weekdayFrom } from '../../schedules/long-repeat.ts';
import { isLong, type LongKind } from '../../schedules/repeat-kinds.ts';
import { type Repeat, repeatSchema } from '../../schedules/schedule.ts';
import type { Phrase } from './phrase.ts';

/** What fills in whatever a phrase leaves unsaid. */
export interface Setting {
  today: Temporal.PlainDate;
  /** The repeat that this one replaces. */
  before?: Repeat;
  /** Its window is in calendar months, which only a long repeat has. */
  needsLong?: boolean;
}

/** With no date given, "quarterly" means the calendar's quarters, and "yearly" January. */
function usualStart(kind: LongKind, every: number, today: Temporal.PlainDate): Temporal.PlainDate {
  if (kind === 'days') return today;
  if (kind === 'weeks') return today.subtract({ days: today.dayOfWeek - 1 });
  return today.with({ day: 1, month: kind === 'years' || 12 % every === 0 ? 1 : today.month });
}

function longRepeat(
  phrase: Phrase,
  kind: LongKind,
  every: number,
  { today, before }: Setting,
): object | undefined {
  const { weekdays, month, start: typed } = phrase;
  const isByMonth = kind === 'months' || kind === 'years';
  const mostWeekdays = kind === 'weeks' ? 1 : 0;
  if (weekdays.length > mostWeekdays || (!isByMonth && (phrase.on || month))) return undefined;
  if ((typed && !calendarDate.safeParse(typed).success) || (month ?? 1) > 12) return undefined;

  // The same table, read again on a later day, must not move the windows.
  const kept = before && isLong(before) && before.kind === kind ? before : undefined;
  const known = typed ?? kept?.start;
  const base = known ? Temporal.PlainDate.from(known) : usualStart(kind, every, today);
  if (typed && month && base.month !== month) return undefined;
  const start = weekdays[0]
    ? weekdayFrom(base, weekdays[0])
    : base.with({ month: month ?? base.month });
  const on = phrase.on ?? (!typed && kept && 'on' in kept ? kept.on : undefined);
  return { kind, every, start: start.toString(), on };
}

function shapeOf(phrase: Phrase, setting: Setting): object | undefined {
  const { times, shifts, on, month, start, every = 1 } = phrase;
  const { before, needsLong } = setting;
  const weekdays = phrase.weekdays.length > 0 ? phrase.weekdays : undefined;
  const isByDay = !on && !month && !start;
  if (shifts.length > 0)
    return isByDay && !phrase.unit && !times[0] ? { kind: 'shifts', shifts, weekdays } : undefined;

  const implied = month
    ? 'years'
    : on
      ? 'months'
      : weekdays && !times[1]
        ? 'weeks'
        : times[0] && 'days';
  const unit = phrase.unit ?? implied;
  if (unit === 'days' && every === 1) {
    return isByDay ? { kind: times[1] ? 'times' : 'daily', times, weekdays } : undefined;
  }
  if (!unit || times[1]) return undefined;
  if (unit === 'hours') return isByDay ? { kind: 'hours', everyHours: every, weekdays } : undefined;

  const wasLong = before && isLong(before) && before.kind === unit && before.every === every;
  const mayBeShort = every === 1 && !start && !month && !needsLong && !wasLong;
  if (mayBeShort && unit === 'weeks' && !on)
    return {
      kind: 'weekly',
      weekdays: weekdays ?? (before?.kind === 'weekly' ? before.weekdays : [1]),
    };
  if (mayBeShort && unit === 'months' && !weekdays && !(on && 'week' in on))
    return { kind: 'monthly', day: before?.kind === 'monthly' ? before.day : 1, ...on };
  return longRepeat(phrase, unit, every, setting);
}

/** Undefined if the parts of the phrase do not fit together, or are out of bounds. */
export function toRepeat(phrase: Phrase, setting: Setting): Repeat | undefined {
  const { before } = setting;
  const time = phrase.times[0] ?? (before && 'time' in before ? before.time : '00:00');
  return repeatSchema.safeParse({ ...shapeOf(phrase, setting), time }).data;
}
