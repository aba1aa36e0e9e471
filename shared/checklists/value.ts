import * as z from 'zod';
import { CHECK_KINDS, type KindValue, rulesFor, rulesOf, rulesOfValue } from '../checks/kinds.ts';
import type { Abnormality, Context, Grade, Measure, Verdict } from '../checks/rules.ts';
import { canonicalJson } from '../hash.ts';
import type { Check } from './checklist.ts';

const unavailableSchema = z.strictObject({ unavailable: z.enum(['not_running', 'cannot_read']) });
const shapes = [
  ...new Set(Object.values(CHECK_KINDS).map(({ value }) => value)),
  unavailableSchema,
];
const shapeNames = shapes.map(({ shape }) => `{${Object.keys(shape)}}`).join(', ');

/** Null unticks a check. */
export type Value = KindValue | z.infer<typeof unavailableSchema> | null;
export const valueSchema = z
  .union(shapes, `is not one of ${shapeNames} or null`)
  .nullable() as z.ZodType<Value, Value>;

/** Whether something was seen, as opposed to no answer, "Not running" or "Can't read". */
export function isObserved(value: Value): value is KindValue {
  return value !== null && !('unavailable' in value);
}

export function sameValue(a: Value, b: Value): boolean {
  return canonicalJson(a) === canonicalJson(b);
}

/** The answers to pick from; none for a check that is answered in another way. */
export function optionsOf(check: Check): KindValue[] {
  return rulesOf(check).options?.(check) ?? [];
}

/** What a condition, or a typist, calls an answer that is picked from options. */
export function optionName(value: KindValue): string | undefined {
  return rulesOfValue(value).options ? Object.values(value).join() : undefined;
}

export function isTyped(check: Check): boolean {
  return typeof rulesOf(check).parse === 'function';
}

export function measureOf(check: Check | null | undefined): Measure | undefined {
  return check ? rulesOf(check).measure?.(check) : undefined;
}

/** The unit and limits of a check whose reading is typed, as on the tablet's keypad. */
export function typedMeasureOf(check: Check): Measure | undefined {
  return isTyped(check) ? measureOf(check) : undefined;
}

export function fits(check: Check, value: Value): boolean {
  if ('formula' in check) return false;
  if (!isObserved(value)) return true;
  const { valueKey, options } = rulesOf(check);
  const [given] = Object.values(value);
  const isGiven = (option: KindValue): boolean => Object.values(option)[0] === given;
  return valueKey in value && (options?.(check).some(isGiven) ?? true);
}

/** What is wrong with an answer, if anything. */
export function judge(
  check: Check | undefined,
  value: Value,
  context: Context = {},
): Abnormality | undefined {
  if (!isObserved(value)) return undefined;
  const [rules, fields] = rulesFor(check, value);
  return rules.judge?.(fields, value, context);
}

/** How much an answer matters; nothing for one that is normal. */
export function gradeOf(
  check: Check | undefined,
  value: Value,
  context?: Context,
): Grade | undefined {
  if (!isObserved(value) || !judge(check, value, context)) return undefined;
  const [rules, fields] = rulesFor(check, value);
  return rules.grade?.(fields, value) ?? 'medium';
}

export function isCritical(check: Check | undefined, value: Value, context?: Context): boolean {
  return gradeOf(check, value, context) === 'critical';
}

export function verdictOn(check: Check | undefined, value: Value, context?: Context): Verdict {
  const abnormal = judge(check, value, context);
  return { abnormal, critical: (abnormal && isCritical(check, value, context)) || undefined };
}
