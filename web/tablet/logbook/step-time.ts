import { MINUTE_MS } from '../../../shared/time.ts';

/** In minutes. Steps need no date, so they cross midnight and a change of the clocks unasked. */
export const STEPS = [60, 10, 1];

/** The time after one tap, where undefined is now. A step into the future gives now. */
export function stepTime(
  fromMs: number | undefined,
  minutes: number,
  nowMs: number,
): number | undefined {
  const toMs = (Math.floor((fromMs ?? nowMs) / MINUTE_MS) + minutes) * MINUTE_MS;
  // A draft or an entry may be ahead of a clock that has since gone back.
  return minutes > 0 && toMs + MINUTE_MS > nowMs ? undefined : toMs;
}
