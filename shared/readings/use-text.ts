import type { Check } from '../checklists/checklist.ts';
import { measureOf } from '../checklists/value.ts';
import { abnormalRate } from '../checks/measure.ts';
import type { Replacement, Use } from '../checks/meter.ts';
import { rangeText } from '../checks/range.ts';
import type { Measure } from '../checks/rules.ts';
import type { Words } from '../words/words.ts';

export function amountText(amount: number | string, unit = ''): string {
  return `${amount} ${unit}`.trim();
}

/** "Used 120 m³ · 240 m³ a day", with a mark on a rate beyond its limits; empty where nothing is known. */
export function usageText(use: Use | undefined, measure: Measure | undefined, t: Words): string {
  const unit = measure?.unit;
  const abnormal = measure && abnormalRate(measure, use);
  const { amount, isPartial, perDay, across } = use ?? {};
  return [
    amount !== undefined &&
      t(isPartial ? 'meter.usedAtLeast' : 'meter.used', { amount: amountText(amount, unit) }),
    perDay !== undefined && t('meter.aDay', { amount: amountText(perDay, unit) }),
    abnormal && `! ${t(`abnormal.${abnormal}`)}`,
    across && t(`meter.across.${across}`),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function replacementText({ final, start }: Replacement, t: Words): string {
  return final === undefined
    ? t('meter.replacedUnknown', { start: String(start) })
    : t('meter.replacedKnown', { start: String(start), final: String(final) });
}

/** "≤ 300 m³ a day"; empty for a check with no such limits. */
export function perDayLimitsText(check: Check, t: Words): string {
  const { perDay, unit } = measureOf(check) ?? {};
  const range = rangeText(perDay);
  return range && t('meter.aDay', { amount: amountText(range, unit) });
}
