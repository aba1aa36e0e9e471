import { rulesOf } from '../checks/kinds.ts';
import type { Limits } from '../checks/range.ts';
import type { Check } from './checklist.ts';
import { judge, measureOf, optionsOf } from './value.ts';

function hasLimit({ min, max, minFormula, maxFormula }: Limits = {}): boolean {
  return (min ?? max ?? minFormula ?? maxFormula) !== undefined;
}

/**
 * Whether a check can never raise a finding, although others of its kind can. A kind that is never
 * judged, such as text or photo, is there to record, so nothing is missing from it.
 */
export function isQuiet(check: Check): boolean {
  if (!rulesOf(check).judge) return false;
  const measure = measureOf(check);
  if (!measure) return !optionsOf(check).some((answer) => judge(check, answer));
  // A meter needs no limit to run backwards. Possible limits only question what was typed.
  return !measure.meter && !hasLimit(measure.normal) && !hasLimit(measure.critical);
}
