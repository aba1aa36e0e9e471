import { Temporal } from 'temporal-polyfill';

/** A date from a URL or a field, which may hold anything. */
export function parseDate(text: string | null): Temporal.PlainDate | undefined {
  try {
    return text && /^2\d{3}-/.test(text) ? Temporal.PlainDate.from(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Whole days in the site's zone, with both ends included. */
export function periodOf(
  first: Temporal.PlainDate,
  last: Temporal.PlainDate,
  timeZone: string,
): { fromMs: number; toMs: number } {
  return {
    fromMs: first.toZonedDateTime(timeZone).epochMilliseconds,
    toMs: last.add({ days: 1 }).toZonedDateTime(timeZone).epochMilliseconds,
  };
}
