import * as z from 'zod';
import { canonicalJson } from '../hash.ts';
import { sha256Hex, text } from '../text.ts';
import type { Check, Range } from './checklist.ts';

/** Null unticks a check. */
export const valueSchema = z
  .union(
    [
      z.strictObject({ status: z.enum(['ok', 'fail']) }),
      z.strictObject({ reading: z.number() }),
      z.strictObject({ choice: text(100) }),
      z.strictObject({ text: text(4000) }),
      z.strictObject({ photo: sha256Hex }),
      z.strictObject({ unavailable: z.enum(['not_running', 'cannot_read']) }),
    ],
    'is not one of {status}, {reading}, {choice}, {text}, {photo}, {unavailable} or null',
  )
  .nullable();
export type Value = z.infer<typeof valueSchema>;

export function sameValue(a: Value, b: Value): boolean {
  return canonicalJson(a) === canonicalJson(b);
}

export function fits(check: Check, value: Value): boolean {
  if (value === null || 'unavailable' in value) return true;
  if (check.kind === 'choice') return 'choice' in value && check.options.includes(value.choice);
  return check.kind in value;
}

export function outside(range: Range | undefined, reading: number): 'low' | 'high' | undefined {
  const { min = -Infinity, max = Infinity, minExclusive, maxExclusive } = range ?? {};
  if (reading < min || (minExclusive && reading === min)) return 'low';
  if (reading > max || (maxExclusive && reading === max)) return 'high';
  return undefined;
}

export const abnormalitySchema = z.enum(['failed', 'low', 'high', 'backwards', 'unexpected']);
export type Abnormality = z.infer<typeof abnormalitySchema>;

/** What is wrong with an answer, if anything. A meter is judged against `previousReading`. */
export function judge(
  check: Check,
  value: Value,
  previousReading?: number,
): Abnormality | undefined {
  if (value === null) return undefined;
  if ('status' in value) return value.status === 'fail' ? 'failed' : undefined;
  if (check.kind === 'reading' && 'reading' in value) {
    const backwards = check.meter && value.reading < (previousReading ?? -Infinity);
    return backwards ? 'backwards' : outside(check.normal, value.reading);
  }
  if (check.kind === 'choice' && 'choice' in value && check.expected.length > 0) {
    return check.expected.includes(value.choice) ? undefined : 'unexpected';
  }
  return undefined;
}
