import { sameValue, type Value } from '../checklists/value.ts';
import { replacementText } from '../readings/use-text.ts';
import type { Words } from '../words/words.ts';
import type { Correction, Sighting } from './finding.ts';

export type Limited = Pick<Sighting, 'abnormal' | 'normal' | 'perDay' | 'critical'>;

/** The limit that a reading is past. Any other answer has none. */
export function limitPassed({ abnormal, normal, perDay, critical }: Limited): number | undefined {
  if (abnormal === 'rate_high') return perDay?.max;
  if (abnormal === 'rate_low') return perDay?.min;
  if (abnormal === 'high') return normal?.max ?? critical?.limits?.max;
  if (abnormal === 'low') return normal?.min ?? critical?.limits?.min;
}

/** Such as "Corrected from 17.2 °C to 7.2 °C". */
export function correctionText(
  { from, to, unit, leaves, replaced }: Correction,
  t: Words,
  amount: (value: Value, unit: string | undefined) => string,
): string {
  if (sameValue(from, to)) {
    if (replaced) return replacementText(replaced, t);
    return t(leaves ? 'findings.limitChanged' : 'findings.limitMoved');
  }
  return t(leaves ? `findings.didChange.${leaves}` : 'findings.didCorrect', {
    from: amount(from, unit),
    to: amount(to, unit),
  });
}
