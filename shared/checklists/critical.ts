import * as z from 'zod';
import { beyondText, type FormulaText } from '../checks/range.ts';
import { LANGUAGES, type Language } from '../words/languages.ts';
import type { Words } from '../words/words.ts';
import { adviceSchema, type Check, type ChecklistContent } from './checklist.ts';
import type { Place } from './places.ts';
import { measureOf } from './value.ts';

/** What to do about one check's critical answer. A finding keeps it, since the checklist may change. */
export const criticalAdviceSchema = adviceSchema.extend({
  secondLanguage: z.enum(LANGUAGES).optional(),
});
export type CriticalAdvice = z.infer<typeof criticalAdviceSchema>;

/**
 * The check's own instruction and number, or else its section's, or else the checklist's. Each is
 * looked for separately. A translation always comes from where its instruction does.
 */
export function adviceFor(
  checklist: ChecklistContent | undefined,
  { check, section }: Place,
): CriticalAdvice {
  const levels = [check, section, checklist];
  const { criticalInstruction, secondCriticalInstruction } =
    levels.find((level) => level?.criticalInstruction ?? level?.secondCriticalInstruction) ?? {};
  // On a checklist that `localise` has copied, the instruction is in the reader's language already.
  const second = !check.inSecondLanguage &&
    secondCriticalInstruction && {
      secondCriticalInstruction,
      secondLanguage: checklist?.secondLanguage,
    };
  const callNumber = levels.find((level) => level?.callNumber)?.callNumber;
  return { criticalInstruction, callNumber, ...second };
}

export function instructionIn(advice: CriticalAdvice, language: Language): string | undefined {
  const { criticalInstruction: first, secondCriticalInstruction: second } = advice;
  return advice.secondLanguage === language ? (second ?? first) : (first ?? second);
}

/** Which of a check's answers are critical, such as "Critical < 9, > 12.5"; empty if none is. */
export function criticalLimitsText(check: Check, t: Words, textOf?: FormulaText): string {
  if ('severity' in check && check.severity === 'critical') return t('critical.ifAbnormal');
  const range = beyondText(measureOf(check)?.critical, textOf);
  return range && t('critical.limits', { range });
}
