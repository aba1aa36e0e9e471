import { trustedTimeMs } from '../sync/stamp.ts';
import { DAY_MS } from '../time.ts';
import type { ScheduleWindow, WindowView } from './window.ts';

// A long window's opening says little about when its round is walked. These rules go by other times.

export const DUE_SOON_DAYS = 7;

type Times = Pick<ScheduleWindow, 'opensAtMs' | 'dueAtMs' | 'closesAtMs'>;

export function dueSoonAtMs({ opensAtMs, dueAtMs }: Times): number {
  return Math.max(opensAtMs, dueAtMs - DUE_SOON_DAYS * DAY_MS);
}

/**
 * Whether a window can be missed, under a schedule that began at `sinceMs`. One that was open already
 * cannot, unless it is long and there is still good time to walk it.
 */
export function isOwed({ opensAtMs, dueAtMs, long }: ScheduleWindow, sinceMs: number): boolean {
  return opensAtMs >= sinceMs || (!!long && dueAtMs - sinceMs >= DUE_SOON_DAYS * DAY_MS);
}

/** It is open and nobody has begun it, but it is not yet part of today's work. */
export function canWait(window: WindowView, nowMs: number): boolean {
  return !!window.long && window.state === 'due' && nowMs < dueSoonAtMs(window);
}

/** Where a log sheet puts the round of a long window: when it was begun, but within the window. */
export function filedAtMs({ opensAtMs, closesAtMs }: Times, begunAtMs: number): number {
  return Math.max(opensAtMs, Math.min(begunAtMs, closesAtMs - 1));
}

/**
 * The moment whose period counts a window in a compliance report. A long one counts when it was
 * settled or fell due, since a report of the month in which it opened would never show a miss.
 */
export function countedAtMs(window: WindowView, nowMs: number): number {
  const { long, opensAtMs, dueAtMs, finishedAtMs, round } = window;
  if (!long) return opensAtMs;
  const settledAtMs = finishedAtMs ?? (round?.skipped ? trustedTimeMs(round.skipped) : nowMs);
  return Math.max(opensAtMs, Math.min(settledAtMs, nowMs, dueAtMs - 1));
}
