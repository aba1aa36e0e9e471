// Apart from the schemas, which the tablet's first script has no room for.

/** A long repeat is counted from a date, and its windows may stay open for up to a year. */
export const MAX_EVERY = { days: 366, weeks: 104, months: 120, years: 10 } as const;
export type LongKind = keyof typeof MAX_EVERY;

/** Every day is `daily`. */
export function leastEvery(kind: LongKind): number {
  return kind === 'days' ? 2 : 1;
}

export function isLongKind(kind: string): kind is LongKind {
  return kind in MAX_EVERY;
}

export function isLong<Repeat extends { kind: string }>(
  repeat: Repeat,
): repeat is Extract<Repeat, { kind: LongKind }> {
  return isLongKind(repeat.kind);
}

/** A tablet shows the next day's windows anyway. */
export function takesNotice(kind: string): boolean {
  return kind === 'weekly' || kind === 'monthly' || isLongKind(kind);
}
