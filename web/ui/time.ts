import { createContext, useContext, useEffect, useMemo, useState } from 'react';
import {
  DATE_FORMAT,
  DAY_MS,
  HOUR_MS,
  MINUTE_MS,
  SECOND_MS,
  TIME_FORMAT,
} from '../../shared/time.ts';
import { nowMs } from './clock.ts';
import { useLanguage, useWords } from './words.ts';

/** Times are shown in the site's zone, wherever the browser is. */
export const TimeZoneContext = createContext<string | undefined>(undefined);

export interface TimeText {
  time(atMs: number): string;
  date(atMs: number): string;
  dateTime(atMs: number): string;
  /** "3 minutes", in its largest whole unit. */
  span(ms: number): string;
  /** "3 minutes ago", "in 2 hours" or "just now". The narrow style gives "3m ago". */
  relative(atMs: number, nowMs: number, style?: Intl.RelativeTimeFormatStyle): string;
}

function largestUnit(ms: number): { unit: 'day' | 'hour' | 'minute'; count: number } {
  if (Math.abs(ms) >= 2 * DAY_MS) return { unit: 'day', count: Math.trunc(ms / DAY_MS) };
  if (Math.abs(ms) >= 2 * HOUR_MS) return { unit: 'hour', count: Math.trunc(ms / HOUR_MS) };
  return { unit: 'minute', count: Math.trunc(ms / MINUTE_MS) };
}

export function useTimeText(): TimeText {
  const timeZone = useContext(TimeZoneContext);
  const language = useLanguage();
  const justNow = useWords()('common.justNow');
  return useMemo(() => {
    // Made on first use: a formatter is slow to build, and most callers need only one.
    function formatter(options: Intl.DateTimeFormatOptions): (atMs: number) => string {
      let made: Intl.DateTimeFormat | undefined;
      return (atMs) => {
        made ??= new Intl.DateTimeFormat(language, { timeZone, ...options });
        return made.format(atMs);
      };
    }
    return {
      time: formatter(TIME_FORMAT),
      date: formatter(DATE_FORMAT),
      dateTime: formatter({ ...DATE_FORMAT, ...TIME_FORMAT }),
      span(ms) {
        const { unit, count } = largestUnit(ms);
        return count.toLocaleString(language, { style: 'unit', unit, unitDisplay: 'long' });
      },
      relative(atMs, nowMs, style) {
        const { unit, count } = largestUnit(atMs - nowMs);
        return count === 0
          ? justNow
          : new Intl.RelativeTimeFormat(language, { style }).format(count, unit);
      },
    };
  }, [timeZone, language, justNow]);
}

/** The time now, with a redraw every so often. */
export function useNow(everyMs = 15 * SECOND_MS): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return nowMs();
}
