import {
  type DayOfMonth,
  LAST_DAY,
  LAST_WEEK,
  type Repeat,
  type Shift,
  WEEK_NAMES,
} from '../../schedules/schedule.ts';
import { weekdayName } from '../../time.ts';
import { timeOf } from '../cells/times.ts';
import { counted, takeDate } from './amounts.ts';
import { Tokens } from './tokens.ts';

const UNITS = { Y: 'years', Q: 'months', M: 'months', W: 'weeks', D: 'days', H: 'hours' } as const;
type Interval = { unit: (typeof UNITS)[keyof typeof UNITS]; every: number };

/** What a phrase such as "every 3 months on the first Tuesday at 8:00" says, and no more. */
export interface Phrase extends Partial<Interval> {
  times: string[];
  weekdays: number[];
  shifts: Shift[];
  on?: DayOfMonth;
  /** Of the year; 1 is January. */
  month?: number;
  start?: string;
  isPaused: boolean;
}

/** Null where it names one that no schedule can keep, such as "twice a week". */
function takeInterval(tokens: Tokens): Interval | undefined | null {
  const intervalOf = (unit: string | undefined, count = '1'): Interval => ({
    unit: UNITS[unit as keyof typeof UNITS],
    every: Number(count) * (unit === 'Q' ? 3 : 1),
  });
  const [times, within] = tokens.take(/(\d+)(?: per)+(?: every| ly)? ([YQMWDH])/) ?? [];
  if (times === '1') return intervalOf(within);
  if (times) return within === 'Y' ? { unit: 'months', every: 12 / Number(times) } : null;
  const [count, unit] =
    tokens.take(/(?:1 per )?every #?(\d+) ([YQMWDH])/) ??
    tokens.take(/(\d+) (?:ly )?([YQMWDH])/) ??
    tokens.take(/()(?:every |ly )?([YQMWDH])/) ??
    [];
  return unit ? intervalOf(unit, count || '1') : undefined;
}

function takeDayOfMonth(tokens: Tokens): DayOfMonth | undefined {
  const [week, weekday] = tokens.take(/(?:#([1-4])|last) w(\d)/) ?? [];
  if (weekday) return { week: (week ? Number(week) : LAST_WEEK) as 1, weekday: Number(weekday) };
  if (tokens.take(/last D/)) return { day: LAST_DAY };
  const [day] =
    tokens.take(/(?<!(?:every|ly|\d) )D (\d+)/) ??
    tokens.take(/(?<!every )#(\d+)(?! [YQMW])(?: D)?/) ??
    [];
  return day ? { day: Number(day) } : undefined;
}

function takeWeekdays(tokens: Tokens): number[] {
  const spans = tokens
    .takeAll(/(?:every )?w(\d)(?: (?:-|per) w(\d))?/)
    .flatMap(([from, to = from]) => {
      const length = ((Number(to) - Number(from) + 7) % 7) + 1;
      return Array.from({ length }, (_, step) => ((Number(from) + step - 1) % 7) + 1);
    });
  return [...new Set(spans)].sort();
}

const SHIFT = /\s*("(?:[^"\\]|\\.)*"|[^;,:"]+?) (\d\d?:\d\d) ?[-–] ?(\d\d?:\d\d)/g;

function unquoted(name: string): string {
  try {
    return name.startsWith('"') ? JSON.parse(name) : name;
  } catch {
    return '';
  }
}

/** Undefined unless every word is understood. Whether the parts fit together is not checked here. */
export function readPhrase(cell: string): Phrase | undefined {
  const shifts: Shift[] = [];
  const [, listed] = /^(?:shifts|turnos|班次) ?[:：](.*)$/is.exec(cell) ?? [];
  const rest = listed?.replace(SHIFT, (_, name, from, to) => {
    shifts.push({ name: unquoted(name), from: timeOf(from) ?? '', to: timeOf(to) ?? '' });
    return ' ';
  });
  const tokens = new Tokens(rest ?? cell);

  const isPaused = !!tokens.take(/paused/);
  const start = takeDate(tokens);
  const times = tokens
    .takeAll(/@(\S+)|at (\d\d?)/)
    .map(([time, hour]) => time ?? timeOf(`${hour}:00`) ?? '');
  const [before, month, after] =
    tokens.take(/(?:every )?(?:#?(\d+) (?:of )?)?m(\d+)(?: #?(\d+)(?! [lYQMWDH]))?/) ?? [];
  // "Every second Tuesday" is fortnightly to some and monthly to others, unless it says which.
  const [unsureWeek, unsureDay] = tokens.take(/every #([2-4]) w(\d)/) ?? [];
  const [weeks, weekday] = tokens.take(/every (\d+) w(\d)/) ?? [];
  tokens.take(/every(?= (?:#1|last) w\d)/);
  const named = takeDayOfMonth(tokens);
  const interval = weeks
    ? ({ unit: 'weeks', every: Number(weeks) } as const)
    : takeInterval(tokens);
  const weekdays = weekday ? [Number(weekday)] : takeWeekdays(tokens);
  const day = before ?? after ?? (named ? undefined : tokens.take(/(\d+)/)?.[0]);
  const days = [
    named,
    day && { day: Number(day) },
    unsureDay && { week: Number(unsureWeek) as 2, weekday: Number(unsureDay) },
  ].filter((each) => !!each);

  if (!tokens.isSpent || interval === null || days.length > 1) return undefined;
  if (unsureDay && !interval) return undefined;
  return {
    ...{ ...interval, weekdays, shifts, start, isPaused, on: days[0] },
    times: [...new Set(times)].sort(),
    month: month ? Number(month) : undefined,
  };
}

function dayPhrase(on: DayOfMonth | undefined): string {
  if (!on) return '';
  if ('week' in on)
    return ` on the ${WEEK_NAMES[on.week]} ${weekdayName(on.weekday, 'en', 'long')}`;
  return on.day === LAST_DAY ? ' on the last day' : ` on day ${on.day}`;
}

function shiftPhrase({ name, from, to }: Shift): string {
  return `${/^\p{L}+( [\p{L}\d]+)*$/u.test(name) ? name : JSON.stringify(name)} ${from}-${to}`;
}

/** All of a repeat but its start, as `readPhrase` reads it. */
export function writePhrase(repeat: Repeat): string {
  const weekdays = 'weekdays' in repeat ? [...new Set(repeat.weekdays)].sort() : [];
  const days =
    weekdays.length > 0 ? ` on ${weekdays.map((day) => weekdayName(day, 'en')).join(', ')}` : '';
  switch (repeat.kind) {
    case 'shifts':
      return `shifts: ${repeat.shifts.map(shiftPhrase).join('; ')}${days}`;
    case 'hours':
      return `every ${counted(repeat.everyHours, 'hour')} from ${repeat.time}${days}`;
    case 'times':
      return `daily at ${[...new Set(repeat.times)].sort().join(', ')}${days}`;
    case 'daily':
    case 'weekly':
      return `${repeat.kind} at ${repeat.time}${days}`;
    case 'monthly':
      return `monthly${dayPhrase(repeat)} at ${repeat.time}`;
    default: {
      const on = 'on' in repeat ? repeat.on : undefined;
      return `every ${counted(repeat.every, repeat.kind.slice(0, -1))}${dayPhrase(on)} at ${repeat.time}`;
    }
  }
}
