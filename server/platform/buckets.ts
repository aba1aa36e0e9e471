export interface Rate {
  /** The most that can be saved up, and what a new caller starts with. */
  atOnce: number;
  perHour: number;
}

const HOUR_MS = 3_600_000;

export interface Buckets {
  /** How long until `amount` can be taken; 0 if it can be now. */
  waitMs(key: string, amount: number): number;
  take(key: string, amount: number): void;
}

/**
 * A token bucket for each key. The limiter in attempts.ts counts in fixed windows, refusals too, so
 * one large call there would shut out a small and urgent one until the window ended.
 */
export function createBuckets({ atOnce, perHour }: Rate, nowMs: () => number): Buckets {
  const levels = new Map<string, { left: number; atMs: number }>();

  function left(key: string): number {
    const level = levels.get(key);
    if (!level) return atOnce;
    return Math.min(atOnce, level.left + ((nowMs() - level.atMs) * perHour) / HOUR_MS);
  }

  return {
    waitMs: (key, amount) => Math.max(0, ((amount - left(key)) * HOUR_MS) / perHour),
    take: (key, amount) => void levels.set(key, { left: left(key) - amount, atMs: nowMs() }),
  };
}
