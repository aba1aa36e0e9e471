import { MINUTE_MS } from '../../../shared/time.ts';
import type { EntryFields } from '../../ui/logbook/write-intent.ts';

/** A new entry's draft. Its `happenedAtMs` is set only by the buttons. */
export interface EntryDraft extends EntryFields {
  begunAtMs?: number;
  /** The time of day that the text starts with. It has no `atMs` once that is undone. */
  leading?: { minuteOfDay: number; atMs?: number };
}

const DAY_MINUTES = 24 * 60;
/** A long shift. A time further back than this is more likely one that is yet to come. */
const REACH_MINUTES = 13 * 60;
const LEADING_TIME = /^\s*([01]?\d|2[0-3])[:h]([0-5]\d)(?!\d)(?:\s*([ap])\.?\s?m(?!\p{L}))?/iu;

function leadingMinute(text: string): number | undefined {
  const [, hour, minute, half] = LEADING_TIME.exec(text.normalize('NFKC')) ?? [];
  if (!hour) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  return hours * 60 + Number(minute);
}

/** When the site's clock last showed this, within reach. It looks back by half hours, as clocks change by those. */
function lastShown(minuteOfDay: number, nowMs: number, timeZone?: string): number | undefined {
  const clock = new Intl.DateTimeFormat('en', { timeZone, timeStyle: 'short', hourCycle: 'h23' });
  const shownAt = (atMs: number): number => leadingMinute(clock.format(atMs)) ?? 0;
  const first = (shownAt(nowMs) - minuteOfDay + DAY_MINUTES) % 30;
  for (let back = first; back <= REACH_MINUTES; back += 30) {
    const atMs = (Math.floor(nowMs / MINUTE_MS) - back) * MINUTE_MS;
    if (shownAt(atMs) === minuteOfDay) return atMs;
  }
  return undefined;
}

/** Notes when the writing began and any time that it starts with. Gives `draft` if nothing is new. */
export function withTimes(draft: EntryDraft, nowMs: number, timeZone?: string): EntryDraft {
  const minuteOfDay = leadingMinute(draft.note);
  const { begunAtMs = nowMs } = draft;
  if (minuteOfDay === draft.leading?.minuteOfDay)
    return draft.begunAtMs === undefined ? { ...draft, begunAtMs } : draft;
  if (minuteOfDay === undefined) return { ...draft, begunAtMs, leading: undefined };
  const atMs = lastShown(minuteOfDay, nowMs, timeZone);
  return { ...draft, begunAtMs, leading: { minuteOfDay, atMs } };
}

/** Undefined is now. */
export function timeOf({ happenedAtMs, leading, begunAtMs }: EntryDraft): number | undefined {
  return happenedAtMs ?? leading?.atMs ?? begunAtMs;
}

/** A correction that changes the time at the start of the text moves the entry, unless the buttons have. */
export function correctedTime(
  { note, happenedAtMs, seen }: EntryFields,
  nowMs: number,
  timeZone?: string,
): number | undefined {
  const minuteOfDay = leadingMinute(note);
  if (!seen || happenedAtMs !== seen.happenedAtMs) return happenedAtMs;
  if (minuteOfDay === undefined || minuteOfDay === leadingMinute(seen.note)) return happenedAtMs;
  const latestMs = Math.min(nowMs, seen.happenedAtMs + (REACH_MINUTES / 2) * MINUTE_MS);
  return lastShown(minuteOfDay, latestMs, timeZone) ?? happenedAtMs;
}
