import type { Check, Range } from './checklist.ts';
import type { Value } from './value.ts';

type ValueWords = (
  key: 'unanswered' | 'ok' | 'fail' | 'not_running' | 'cannot_read' | 'photo',
) => string;

export function unitOf(check: Check | undefined): string {
  return (check?.kind === 'reading' && check.unit) || '';
}

/** A reading stays a number. */
export function valueCell(value: Value, t: ValueWords): string | number {
  if (value === null) return t('unanswered');
  if ('reading' in value) return value.reading;
  if ('status' in value) return t(value.status);
  if ('unavailable' in value) return t(value.unavailable);
  if ('photo' in value) return t('photo');
  return 'choice' in value ? value.choice : value.text;
}

/** A reading as it was typed: 54 with one decimal is "54.0". No digit is ever rounded away. */
export function readingText(reading: number, decimals = 0): string {
  const fixed = reading.toFixed(decimals);
  return decimals > 0 && Number(fixed) === reading ? fixed : String(reading);
}

export function valueText(
  value: Value,
  check: Check | undefined,
  t: ValueWords,
  decimals?: number,
): string {
  const cell = valueCell(value, t);
  return typeof cell === 'number' ? `${readingText(cell, decimals)} ${unitOf(check)}`.trim() : cell;
}

/** "44 – 57", "≥ 10" or "< 30"; empty where there is no limit. */
export function rangeText({ min, max, minExclusive, maxExclusive }: Range = {}): string {
  if (min !== undefined && max !== undefined && !minExclusive && !maxExclusive)
    return `${min} – ${max}`;
  const low = min === undefined ? [] : [`${minExclusive ? '>' : '≥'} ${min}`];
  const high = max === undefined ? [] : [`${maxExclusive ? '<' : '≤'} ${max}`];
  return [...low, ...high].join(', ');
}

/** What a good answer is, without its unit; empty where any will do. */
export function limitsOf(check: Check): string {
  if (check.kind === 'choice') return check.expected.join(' / ');
  return check.kind === 'reading' ? rangeText(check.normal) : '';
}
