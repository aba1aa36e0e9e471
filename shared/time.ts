export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

export interface WallClock {
  /** HH:MM */
  time: string;
  /** 1 is Monday. */
  weekday: number;
}

/** A formatter takes longer to make than a tap may, and nearly every call is for the same zone. */
let last: { timeZone: string; format: Intl.DateTimeFormat } | undefined;
let lastDates: typeof last;

function formatIn(timeZone: string): Intl.DateTimeFormat {
  if (last?.timeZone === timeZone) return last.format;
  const format = new Intl.DateTimeFormat('en-GB', {
    timeZone,
    weekday: 'short',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
  last = { timeZone, format };
  return format;
}

export function wallClock(atMs: number, timeZone: string): WallClock {
  const parts = formatIn(timeZone).formatToParts(atMs);
  const part = (type: string): string => parts.find((each) => each.type === type)?.value ?? '';
  return {
    time: `${part('hour')}:${part('minute')}`,
    weekday: WEEKDAYS.indexOf(part('weekday')) + 1,
  };
}

/** The day as YYYY-MM-DD, which is how Swedish writes it. */
export function wallDate(atMs: number, timeZone: string): string {
  if (lastDates?.timeZone !== timeZone)
    lastDates = { timeZone, format: new Intl.DateTimeFormat('sv', { timeZone }) };
  return lastDates.format.format(atMs);
}

export function isTimeZone(name: string): boolean {
  try {
    formatIn(name);
    return true;
  } catch {
    return false;
  }
}

/** 1 is Monday, as 1 January 2024 was. */
export function weekdayName(
  weekday: number,
  language: string,
  length: 'short' | 'long' = 'short',
): string {
  return new Date(2024, 0, weekday).toLocaleDateString(language, { weekday: length });
}

/** How times and dates are shown to people, on screens and in alerts. */
export const TIME_FORMAT = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
export const DATE_FORMAT = { year: 'numeric', month: 'short', day: 'numeric' } as const;

/** A date, given as YYYY-MM-DD, as people write it. */
export function dateText(date: string, language: string): string {
  return new Date(date).toLocaleDateString(language, { ...DATE_FORMAT, timeZone: 'UTC' });
}
