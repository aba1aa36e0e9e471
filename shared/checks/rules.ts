import * as z from 'zod';
import { text } from '../text.ts';
import type { Words } from '../words/words.ts';
import { meterSchema, useSchema } from './meter.ts';
import { limitsSchema, rangeSchema } from './range.ts';

export const abnormalitySchema = z.enum([
  'failed',
  'low',
  'high',
  'backwards',
  'unexpected',
  'rate_low',
  'rate_high',
  'outran',
]);
export type Abnormality = z.infer<typeof abnormalitySchema>;

/** How much an abnormal answer matters. A critical one needs someone now, and its finding is High. */
export const GRADES = ['low', 'medium', 'high', 'critical'] as const;
export const gradeSchema = z.enum(GRADES);
export type Grade = z.infer<typeof gradeSchema>;

/** What was wrong with an answer when it was recorded; empty for a normal one. */
export const verdictSchema = z.object({
  abnormal: abnormalitySchema.optional(),
  critical: z.literal(true).optional(),
});
export type Verdict = z.infer<typeof verdictSchema>;

/** What an answer is judged by, besides its check. A confirm carries it, so pass the confirm. */
export const contextSchema = z.object({
  /** The reading before a meter's, unless a rollover or a new meter explains a drop from it. */
  previousReading: z.number().optional(),
  /** A meter's use, as it was known then. What is shown is worked out afresh by `usesOf`. */
  use: useSchema.optional(),
});
export type Context = z.infer<typeof contextSchema>;

export const MAX_UNIT_LENGTH = 30;

export const measureSchema = z.object({
  unit: text(MAX_UNIT_LENGTH).optional(),
  /** Outside this, the reading is abnormal. */
  normal: limitsSchema.optional(),
  /** Outside this, the reading is critical. It lies at or beyond the normal limits. */
  critical: limitsSchema.optional(),
  /** Outside this, the reading is probably a slip of the finger. */
  possible: rangeSchema.optional(),
  ...meterSchema.shape,
});
export type Measure = z.infer<typeof measureSchema>;

export type ObjectSchema<Type> = z.ZodType<Type> & Pick<z.ZodObject, 'shape'>;

export type KindFault =
  | 'min_above_max'
  | 'critical_inside_normal'
  | 'normal_not_possible'
  | 'not_a_meter'
  | 'repeated_option'
  | 'expected_not_an_option'
  | 'second_option_count';
export type TypingFault =
  'not_a_number' | 'ambiguous' | 'not_an_option' | 'no_photo' | 'calculated';
export type Parsed<Value> = { value: Value; decimals?: number } | { fault: TypingFault };

export interface Shown {
  /** Set on the copy of a check that `localise` makes, and never stored. */
  inSecondLanguage?: true;
}

/**
 * All that depends on a check's kind, apart from its controls. No rule is optional, so that a new
 * kind has to decide on each; one that does not apply is null.
 */
export interface Rules<Fields, Value> {
  /** What it has beyond the fields of every check. Version diffs and table columns follow this. */
  fields: ObjectSchema<Fields>;
  /** The fields that the editor starts with. */
  blank: NoInfer<Fields>;
  /** What stops publishing although the schema allows it. */
  fault: ((check: Fields) => KindFault | undefined) | null;
  /** A stored answer, which is an object with one key. Several kinds may store the same. */
  value: ObjectSchema<Value>;
  /** The answer in words. A number stays a number, for spreadsheets. */
  text(value: Value, t: Words, check: Fields & Shown): string | number;
  /** The answers to pick from. No other answer fits, and a condition can name them. */
  options: ((check: Fields) => NoInfer<Value>[]) | null;
  /** Reads an answer that is typed; for a kind that is not typed, the fault to report. */
  parse: ((typed: string) => Parsed<NoInfer<Value>>) | TypingFault;
  /** What is wrong with an answer. */
  judge: ((check: Fields, value: Value, context: Context) => Abnormality | undefined) | null;
  /** How much that matters, where it is not Medium. It is asked only of an abnormal answer. */
  grade: ((check: Fields, value: Value) => Grade | undefined) | null;
  /** What a good answer is, without its unit; empty where any will do. */
  limits: ((check: Fields & Shown) => string) | null;
  /** The answer that "rest of this section as expected" gives. */
  bulk: ((check: Fields) => NoInfer<Value> | undefined) | null;
  /** For a kind that stores `{ reading }`. It then has a unit, earlier readings and a trend. */
  measure: ((check: Fields) => Measure) | null;
}

export type Kind<Fields, Value> = Rules<Fields, Value> & { valueKey: string };

export function defineKind<Fields, Value>(rules: Rules<Fields, Value>): Kind<Fields, Value> {
  return { ...rules, valueKey: Object.keys(rules.value.shape).join() };
}
