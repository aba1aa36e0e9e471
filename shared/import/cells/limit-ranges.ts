import { rounded, valuesOf } from '../../checks/numbers.ts';
import { isBackwards, type Range } from '../../checks/range.ts';
import type { Doubt, QuestionCode, Way } from '../draft/draft.ts';
import type { Form } from './limit-forms.ts';
import { unitsAgree } from './units.ts';

/** Either a range that is sure, or a doubt. */
export type Limit = { unit?: string } & (
  | { normal: Range; doubt?: undefined }
  | { normal?: undefined; doubt: Doubt }
);

export interface LimitContext {
  /** The text is from a column of limits, where a bare "1-4" is no name. */
  isLimitCell?: boolean;
  /** Of the check that a limit's cell belongs to. Its words are harmless there. */
  label?: string;
  unit?: string;
  /** The check is said outright to be a reading. */
  isReading?: boolean;
  pointMayGroup?: boolean;
}

export function limitDoubt(code: QuestionCode, text: string, ways: Way[] = []): Limit {
  return { doubt: { code, text, ways: [...ways, { name: 'own-limits', normal: {} }] } };
}

/** The first two readings that are in order, as ways to settle a doubt. */
export function offered(readings: Range[]): Way[] {
  const [normal, other] = readings.filter((range) => !isBackwards(range));
  return [
    ...(normal ? [{ name: 'as-read' as const, normal }] : []),
    ...(other ? [{ name: 'or-as-read' as const, normal: other }] : []),
  ];
}

/** One reading that is in order is sure; anything else is asked. */
export function chooseReading([normal = {}, other]: Range[], quote: string): Limit {
  if (other) return limitDoubt('unclear-number', quote, offered([normal, other]));
  const { min, max } = normal;
  if (min === undefined || max === undefined || min <= max) return { normal };
  return limitDoubt('min-above-max', quote, [{ name: 'swapped', normal: { min: max, max: min } }]);
}

/** Each range that the forms can mean together; none if they contradict each other. */
export function readingsOf(forms: Form[], context: LimitContext): Range[] {
  const sides = new Set(forms.map((form) => (form.shape === 'bound' ? form.side : 'both')));
  if (forms.length > 1 && (forms.length > sides.size || sides.has('both'))) return [];
  const each = forms.map((form) => rangesOf(form, context));
  if (each.some((ranges) => ranges.length === 0)) return [];
  return mergeReadings(each);
}

/** Joins a lower and an upper bound, each of which may have two readings. */
export function mergeReadings(each: Range[][]): Range[] {
  const picks = each.some((ranges) => ranges.length > 1) ? [0, -1] : [0];
  return picks.map((pick) => Object.assign({}, ...each.map((ranges) => ranges.at(pick))));
}

function rangesOf(form: Form, context: LimitContext): Range[] {
  const firsts = valuesOf(form.first, context.pointMayGroup);
  if (form.shape === 'number') return [];
  if (form.shape === 'bound') {
    const flag = form.exclusive ? { [`${form.side}Exclusive`]: true } : {};
    return firsts.map((value) => ({ [form.side]: value, ...flag }));
  }
  const seconds = valuesOf(form.second, context.pointMayGroup);
  if (firsts.length === 0 || seconds.length === 0) return [];
  const pairs = mergeReadings([firsts.map((min) => ({ min })), seconds.map((max) => ({ max }))]);
  if (form.shape === 'span') return pairs;
  const unit = form.units[0] ?? context.unit;
  if (form.units[1] !== '%' && !unitsAgree(unit, form.units[1])) return [];
  return pairs.flatMap(({ min: middle = 0, max: tolerance = 0 }) => {
    const around = (by: number): Range => ({
      min: rounded(middle - by),
      max: rounded(middle + by),
    });
    const [absolute, share] = [around(tolerance), around(Math.abs(middle * tolerance) / 100)];
    if (form.units[1] !== '%' || unit?.startsWith('%')) return [absolute];
    // With no unit, "50±5%" is 45 to 55 for a humidity and 47.5 to 52.5 for a frequency.
    if (unit || middle > 100) return [share];
    return [absolute, share];
  });
}
