import { rulesFor, rulesOf } from '../checks/kinds.ts';
import type { Words } from '../words/words.ts';
import type { Check } from './checklist.ts';
import { measureOf, optionName, optionsOf, type Value } from './value.ts';

export function unitOf(check: Check | undefined): string {
  return measureOf(check)?.unit ?? '';
}

export function withUnit(amount: string, check: Check | undefined): string {
  return amount && `${amount} ${unitOf(check)}`.trim();
}

/** A reading stays a number. */
export function valueCell(value: Value, t: Words, check?: Check): string | number {
  if (value === null) return t('answer.unanswered');
  if ('unavailable' in value) return t(`answer.${value.unavailable}`);
  const [rules, fields] = rulesFor(check, value);
  return rules.text(value, t, fields);
}

/** A reading as it was typed: 54 with one decimal is "54.0". No digit is ever rounded away. */
export function readingText(reading: number, decimals = 0): string {
  const fixed = reading.toFixed(decimals);
  return decimals > 0 && Number(fixed) === reading ? fixed : String(reading);
}

export function valueText(
  value: Value,
  check: Check | undefined,
  t: Words,
  decimals?: number,
): string {
  const cell = valueCell(value, t, check);
  return typeof cell === 'number' ? withUnit(readingText(cell, decimals), check) : cell;
}

/** What a good answer is, without its unit; empty where any will do. */
export function limitsOf(check: Check): string {
  return rulesOf(check).limits?.(check) ?? '';
}

export function limitsText(check: Check): string {
  return withUnit(limitsOf(check), check);
}

/** The words for an answer that a condition names. One that the check has lost stays as it is. */
export function conditionText(check: Check | undefined, name: string, t: Words): string {
  const value = check && optionsOf(check).find((option) => optionName(option) === name);
  return value ? valueText(value, check, t) : name;
}
