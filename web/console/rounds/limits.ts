import type { Check } from '../../../shared/checklists/checklist.ts';
import { limitsOf } from '../../../shared/checklists/value-text.ts';
import { withUnit } from '../../ui/answer-text.ts';

/** What a good answer is; empty where any will do. */
export function limitsText(check: Check): string {
  const limits = limitsOf(check);
  return limits && withUnit(limits, check);
}
