import { dateText, weekdayName } from '../time.ts';
import type { Words } from '../words/words.ts';
import { openingDate } from './long-repeat.ts';
import { isLong } from './repeat-kinds.ts';
import { type DayOfMonth, LAST_DAY, type Repeat, WEEK_NAMES } from './schedule.ts';

/** What a schedule is called, on tablets too, when it is given no name. */
export function defaultName(t: Words, repeat: Repeat): string {
  if (repeat.kind === 'hours') return t('repeat.everyHours', { count: repeat.everyHours });
  if (repeat.kind === 'times') return t('repeat.timesADay', { count: repeat.times.length });
  if (isLong(repeat)) return t(`repeat.every.${repeat.kind}`, { count: repeat.every });
  return t(`repeat.kind.${repeat.kind}`);
}

/** "Day 15", "Last day" or "First Tuesday". */
export function dayText(t: Words, on: DayOfMonth): string {
  if ('day' in on)
    return on.day === LAST_DAY ? t('repeat.lastDay') : t('repeat.day', { day: on.day });
  const weekday = weekdayName(on.weekday, t.language, 'long');
  return t(`repeat.week.${WEEK_NAMES[on.week]}`, { weekday });
}

function parts(t: Words, repeat: Repeat): string[] {
  switch (repeat.kind) {
    case 'hours':
      return [t('repeat.everyHoursFrom', { count: repeat.everyHours, time: repeat.time })];
    case 'times':
      return [t.list(repeat.times)];
    case 'shifts':
      return repeat.shifts.map(({ name, from, to }) => `${name} ${from}–${to}`);
    case 'monthly':
      return [t('repeat.kind.monthly'), dayText(t, repeat), repeat.time];
    case 'daily':
    case 'weekly':
      return repeat.weekdays ? [repeat.time] : [t('repeat.kind.daily'), repeat.time];
    default: {
      const on = 'on' in repeat && repeat.on ? [dayText(t, repeat.on)] : [];
      const date = dateText(openingDate(repeat, 0).toString(), t.language);
      return [defaultName(t, repeat), ...on, repeat.time, t('repeat.starting', { date })];
    }
  }
}

export function repeatText(t: Words, repeat: Repeat): string {
  const weekdays = 'weekdays' in repeat ? repeat.weekdays : undefined;
  const days = weekdays?.map((weekday) => weekdayName(weekday, t.language)).join(' ');
  return [...(days ? [days] : []), ...parts(t, repeat)].join(' · ');
}
