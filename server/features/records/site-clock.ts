import { Temporal } from 'temporal-polyfill';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../shared/time.ts';

/** Zones change their offsets only on the quarter hour. */
const STEP_MS = 15 * MINUTE_MS;
const KEPT_ANSWERS = 1000;
const TWO_DIGITS = Array.from({ length: 60 }, (_, count) => String(count).padStart(2, '0'));
/** A tablet's clock can say anything (S9), and a spreadsheet cannot. */
const [EARLIEST_MS, LATEST_MS] = [Date.UTC(1900, 2, 2), Date.UTC(9999, 11, 30)];

export interface SiteClock {
  offsetMs(atMs: number): number;
  /** A date whose UTC fields read as the site's clocks did, which is what a workbook holds. */
  date(atMs: number): Date;
  /** "2026-03-01 08:05:00", which spreadsheets read as a time in every locale. */
  text(atMs: number): string;
}

/** A bounded cache. Both uses pay in a CSV export: see docs/performance.md. */
function remembering<T>(work: (key: number) => T): (key: number) => T {
  const known = new Map<number, T>();
  return (key) => {
    let answer = known.get(key);
    if (answer === undefined) {
      if (known.size >= KEPT_ANSWERS) known.clear();
      answer = work(key);
      known.set(key, answer);
    }
    return answer;
  };
}

export function siteClock(timeZone: string): SiteClock {
  const offsetOfStep = remembering((step) => {
    const instant = Temporal.Instant.fromEpochMilliseconds(step * STEP_MS);
    return instant.toZonedDateTimeISO(timeZone).offsetNanoseconds / 1e6;
  });
  const textOfHour = remembering((hour) =>
    new Date(hour * HOUR_MS).toISOString().slice(0, 13).replace('T', ' '),
  );
  const offsetMs = (atMs: number): number => offsetOfStep(Math.floor(atMs / STEP_MS));

  function wallMs(atMs: number): number {
    const shownMs = Math.min(Math.max(atMs, EARLIEST_MS), LATEST_MS);
    return shownMs + offsetMs(shownMs);
  }

  function text(atMs: number): string {
    const ms = wallMs(atMs);
    const hour = Math.floor(ms / HOUR_MS);
    const seconds = Math.floor((ms - hour * HOUR_MS) / SECOND_MS);
    return `${textOfHour(hour)}:${TWO_DIGITS[Math.floor(seconds / 60)]}:${TWO_DIGITS[seconds % 60]}`;
  }
  return { offsetMs, text, date: (atMs) => new Date(wallMs(atMs)) };
}
