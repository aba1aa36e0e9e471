import { wallDate } from '../time.ts';

type Contract = { endDate?: string | null };

/** A contractor works through their end date, until midnight at the site. */
export function hasEnded({ endDate }: Contract, atMs: number, timeZone: string): boolean {
  return !!endDate && wallDate(atMs, timeZone) > endDate;
}

export function endsSooner(a: Contract, b: Contract): boolean {
  return !!a.endDate && (!b.endDate || a.endDate < b.endDate);
}
