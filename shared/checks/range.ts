import * as z from 'zod';
import { type Formula, formulaSchema } from './formula.ts';

export const rangeSchema = z.object({
  min: z.number().optional(),
  max: z.number().optional(),
  /** "> 100": the bound itself is outside. */
  minExclusive: z.boolean().optional(),
  maxExclusive: z.boolean().optional(),
});
export type Range = z.infer<typeof rangeSchema>;

/** Either end may be relative to other readings: a formula in place of its number. */
export const limitsSchema = rangeSchema.extend({
  minFormula: formulaSchema.optional(),
  maxFormula: formulaSchema.optional(),
});
export type Limits = z.infer<typeof limitsSchema>;

export function outside(range: Range | undefined, reading: number): 'low' | 'high' | undefined {
  const { min = -Infinity, max = Infinity, minExclusive, maxExclusive } = range ?? {};
  if (reading < min || (minExclusive && reading === min)) return 'low';
  if (reading > max || (maxExclusive && reading === max)) return 'high';
  return undefined;
}

export function isBackwards({ min = -Infinity, max = Infinity }: Range = {}): boolean {
  return min > max;
}

/** Without one, a relative limit is only marked as being there. */
export type FormulaText = (formula: Formula) => string;

function endsText(
  limits: Limits,
  signs: [string, string],
  textOf: FormulaText = () => '…',
): string {
  const { min, max, minFormula, maxFormula } = limits;
  return [minFormula ? textOf(minFormula) : min, maxFormula ? textOf(maxFormula) : max]
    .flatMap((end, at) => (end === undefined ? [] : `${signs[at]} ${end}`))
    .join(', ');
}

/** "44 – 57", "≥ 10" or "< 30"; empty where there is no limit. */
export function rangeText(limits: Limits = {}, textOf?: FormulaText): string {
  const { min, max, minExclusive, maxExclusive } = limits;
  if (min !== undefined && max !== undefined && !minExclusive && !maxExclusive)
    return `${min} – ${max}`;
  return endsText(limits, [minExclusive ? '>' : '≥', maxExclusive ? '<' : '≤'], textOf);
}

/** What lies outside a range: "< 9, > 12.5". */
export function beyondText(limits: Limits = {}, textOf?: FormulaText): string {
  return endsText(
    limits,
    [limits.minExclusive ? '≤' : '<', limits.maxExclusive ? '≥' : '>'],
    textOf,
  );
}
