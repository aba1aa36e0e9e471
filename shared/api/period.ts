import * as z from 'zod';
import { DAY_MS } from '../time.ts';

export const instant = z.coerce.number().int().min(0).max(Date.UTC(3000, 0));

/** From `fromMs` up to `toMs`. */
export function periodQuery(
  maxDays: number,
): z.ZodObject<Record<'fromMs' | 'toMs', typeof instant>> {
  return z
    .object({ fromMs: instant, toMs: instant })
    .refine(({ fromMs, toMs }) => fromMs < toMs && toMs - fromMs <= maxDays * DAY_MS, {
      path: ['toMs'],
      message: `must be after fromMs, by at most ${maxDays} days`,
    });
}
