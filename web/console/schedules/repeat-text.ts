import { LAST_DAY, type Repeat } from '../../../shared/schedules/schedule.ts';
import { weekdayName } from '../../../shared/time.ts';
import type { Words } from '../../../shared/words/words.ts';

/** What a schedule is called, on tablets too, when it is given no name. */
export function defaultName(t: Words, repeat: Repeat): string {
  if (repeat.kind === 'hours') return t('repeat.everyHours', { count: repeat.everyHours });
  if (repeat.kind === 'times') return t('repeat.timesADay', { count: repeat.times.length });
  return t(`repeat.kind.${repeat.kind}`);
}

function parts(t: Words, repeat: Repeat): string[] {
  switch (repeat.kind) {
    case 'hours':
      return [t('repeat.everyHoursFrom', { count: repeat.everyHours, time: repeat.time })];
    case 'times':
      return [t.list(repeat.times)];
    case 'shifts':
      return repeat.shifts.map(({ name, from, to }) => `${name} ${from}–${to}`);
    case 'monthly': {
      const { day, time } = repeat;
      return [
        t('repeat.kind.monthly'),
        day === LAST_DAY ? t('repeat.lastDay') : t('repeat.day', { day }),
        time,
      ];
    }
    default:
      return repeat.weekdays ? [repeat.time] : [t('repeat.kind.daily'), repeat.time];
  }
}

export function repeatText(t: Words, repeat: Repeat): string {
  const weekdays = repeat.kind === 'monthly' ? undefined : repeat.weekdays;
  const days = weekdays?.map((weekday) => weekdayName(weekday, t.language)).join(' ');
  return [...(days ? [days] : []), ...parts(t, repeat)].join(' · ');
}
