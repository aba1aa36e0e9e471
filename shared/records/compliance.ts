import * as z from 'zod';
import type { WindowState } from '../windows/window.ts';

export const RESULTS = ['done', 'late', 'incomplete', 'missed', 'skipped', 'pending'] as const;
export type Result = (typeof RESULTS)[number];
export const COUNTS = ['due', ...RESULTS] as const;

/** `done` is on time. `due` is all but the pending, whose result is not known yet. */
export const tallySchema = z.record(z.enum(COUNTS), z.int());
export type Tally = z.infer<typeof tallySchema>;

export function resultOf(state: WindowState): Result {
  return RESULTS.find((result) => result === state) ?? 'pending';
}

export function tally(windows: { result: Result }[]): Tally {
  const counts = { due: 0, done: 0, late: 0, incomplete: 0, missed: 0, skipped: 0, pending: 0 };
  for (const { result } of windows) counts[result] += 1;
  return { ...counts, due: windows.length - counts.pending };
}

/** Rounded down to a thousandth, so that only a clean record shows 100%. */
export function onTimeRate({ done, due }: Tally): number | null {
  return due === 0 ? null : Math.floor((1000 * done) / due) / 1000;
}
