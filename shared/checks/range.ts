import * as z from 'zod';

export const rangeSchema = z.object({
  min: z.number().optional(),
  max: z.number().optional(),
  /** "> 100": the bound itself is outside. */
  minExclusive: z.boolean().optional(),
  maxExclusive: z.boolean().optional(),
});
export type Range = z.infer<typeof rangeSchema>;

export function outside(range: Range | undefined, reading: number): 'low' | 'high' | undefined {
  const { min = -Infinity, max = Infinity, minExclusive, maxExclusive } = range ?? {};
  if (reading < min || (minExclusive && reading === min)) return 'low';
  if (reading > max || (maxExclusive && reading === max)) return 'high';
  return undefined;
}

export function isBackwards({ min = -Infinity, max = Infinity }: Range = {}): boolean {
  return min > max;
}

/** "44 – 57", "≥ 10" or "< 30"; empty where there is no limit. */
export function rangeText({ min, max, minExclusive, maxExclusive }: Range = {}): string {
  if (min !== undefined && max !== undefined && !minExclusive && !maxExclusive)
    return `${min} – ${max}`;
  const low = min === undefined ? [] : [`${minExclusive ? '>' : '≥'} ${min}`];
  const high = max === undefined ? [] : [`${maxExclusive ? '<' : '≤'} ${max}`];
  return [...low, ...high].join(', ');
}

/** What lies outside a range: "< 9, > 12.5". */
export function beyondText({ min, max, minExclusive, maxExclusive }: Range = {}): string {
  const low = min === undefined ? [] : [`${minExclusive ? '≤' : '<'} ${min}`];
  const high = max === undefined ? [] : [`${maxExclusive ? '≥' : '>'} ${max}`];
  return [...low, ...high].join(', ');
}
