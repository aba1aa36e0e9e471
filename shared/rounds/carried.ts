import { DAY_MS } from '../time.ts';

/**
 * Which rounds tablets carry whole (S11). A round stays while it is among the `latest` of its
 * checklist and schedule, and was worked on within `forMs`, by any one of these lines.
 */
export const CARRIED = [
  { latest: 1, forMs: Infinity },
  // A handover may cover a weekend.
  { latest: 3, forMs: 3 * DAY_MS },
  // The home screen lists the last day's windows, and the first of those may have opened earlier.
  { latest: Infinity, forMs: 1.5 * DAY_MS },
];

/** A round that was begun and left waits this long for someone to go on with it. */
export const UNFINISHED_FOR_MS = 7 * DAY_MS;

/** From this time on, a schedule's rounds are all carried. `openingsMs` are of those that are. */
export function carriedFromMs(openingsMs: number[], nowMs: number): number {
  const opened = openingsMs.filter((atMs) => atMs <= nowMs).sort((a, b) => b - a);
  return Math.min(
    ...CARRIED.map(({ latest, forMs }) => Math.max(opened[latest - 1] ?? -Infinity, nowMs - forMs)),
  );
}
