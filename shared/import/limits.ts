import { valuesOf } from '../checks/numbers.ts';
import type { Way } from './draft.ts';
import { COMPARISON_PATTERN, type Form, findForms, withPlainSigns } from './limit-forms.ts';
import {
  chooseReading,
  type Limit,
  type LimitContext,
  limitDoubt,
  readingsOf,
} from './limit-ranges.ts';
import { hasQuantity, namesQuantity, unitInLabel, unitsAgree } from './units.ts';

const MAX_TEXT_LENGTH = 2000;
/** With these, a number may mark what is bad, or hold only at times. */
const CONDITIONAL =
  /\b(if|when|unless|not|never|summer|winter|wenn|nicht)\b|[若如当禁]|不[得应能可]|[夏冬]季/i;
/** "Trips at", "Top up below": the limit that follows marks what is bad. */
const CALL_TO_ACT =
  /\b(alarms?|trips?|warning|cut-?out|shut ?down)\b[^)]{0,12}$|(^|[(.,;-] ?)(replace|refill|fill|top up|add|change|clean|call|report|notify|order|reorder)\b|报警|告警(?!灯)|跳闸|更换/i;
const THEN_ACT =
  /^[ ,:=)-]*(alarm|trip|replace|refill|call|report|notify|is (bad|abnormal|a fault))|^ ?时|^.{0,3}(报警|告警|跳闸|更换|异常|需|应|须)/i;
const REFERENCE = /\b(rated|nameplate|set ?point|ambient|design|fla)\b|额定|设定|环境|铭牌/i;
const COMPARISON = new RegExp(COMPARISON_PATTERN, 'i');
const TO_SOMETHING = new RegExp(`(?:${COMPARISON_PATTERN}).{0,30}?\\d[^()]{0,12}`, 'i');
const OF_SOMETHING =
  /^ ?(?:(?:above|below|over|under|of|than|higher|lower)\b|[+*×x] ?[\da-z]\b|[+*×])/i;
const FRACTIONS =
  /\d[/⁄]\d{1,2} ?(?:-|~|to) ?\d|(?:\d ?(?:-|~|to)|[<>≤≥]|\bm(?:in|ax)\.?|least) ?\d[/⁄]\d/i;
const NUMBERED =
  /(?:\b(?:zone|room|floor|rack|row|bay|panel|pump|fan|unit|no|tower|cell|string|bank|aisle|phase|stage|step|day|week|tank|door|line)s?\.?|第) ?\(?$/i;
const LIMIT_WORD = /(?:between|range|normal|limits?|soll|范围|标准|正常值?)[ :]*$/i;
const TARGET_WORD = /(?:target|set ?point|set at|approx|about|normally|soll|约|[~≈@=])[ .:]*$/i;

/** The limit in a label or a cell, if it holds one. What could be read two ways is a doubt. */
export function readLimit(typed: string, context: LimitContext = {}): Limit | undefined {
  const text = withPlainSigns(typed.slice(0, MAX_TEXT_LENGTH));
  const all = findForms(text);
  const forms = all.filter((form) => form.shape !== 'number' && !isName(form, text, context));
  const [first] = forms;
  if (!first) return withoutRange(text, all, context);

  const units = forms.flatMap((form) => (form.shape === 'tolerance' ? form.units[0] : form.units));
  const unit = units.findLast(Boolean) ?? first.units.find((other) => other && other !== '%');
  const last = forms.at(-1) ?? first;
  const quote = text.slice(first.start, last.end);
  const [before, after] = [text.slice(0, first.start), text.slice(last.end)];
  if (OF_SOMETHING.test(after) || /(?:[+*×]|的|±) ?$/.test(before) || isShare(unit, text)) {
    return { ...limitDoubt('relative-limit', text), unit: unit === '%' ? undefined : unit };
  }
  const readings = readingsOf(forms, context);
  const [normal] = readings;
  if (!normal) return { ...limitDoubt('unclear-limit', quote), unit };
  if (![...units, context.unit].every((other) => unitsAgree(unit, other))) {
    return limitDoubt('unclear-limit', quote);
  }
  const isFollowed = all.some(
    (form) => form.shape === 'number' && form.start > first.start && form.units[0],
  );
  if (isFollowed || runsOn(first, before, after, context))
    return { ...limitDoubt('unclear-limit', text), unit };
  if (
    CONDITIONAL.test(`${before} ${after}`) ||
    CALL_TO_ACT.test(before) ||
    THEN_ACT.test(after.replace(/无.{2}/g, ''))
  ) {
    return { ...limitDoubt('unclear-limit', text, [{ name: 'as-read', normal }]), unit };
  }
  // "At least 2 pumps running" may count things rather than bound a reading.
  const mayCount = first.shape === 'bound' && !unit && !context.unit && /^ [a-z]{3}/i.test(after);
  if (mayCount || (first.shape === 'span' && !isSurelyRange(first, text, context))) {
    return limitDoubt('unclear-limit', quote, [{ name: 'as-read', normal }]);
  }
  return { ...chooseReading(readings, quote), unit };
}

/** Whether the text is a limit and nothing else, as in a cell of its own. */
export function isOnlyLimit(typed: string): boolean {
  if (typed.length > 60) return false;
  const text = withPlainSigns(typed);
  const forms = findForms(text).filter((form) => form.shape !== 'number');
  const rest = forms.reduce((left, form) => left.replace(form.text, ''), text);
  return forms.length > 0 && /^[ ().,;/]*$/.test(rest);
}

/** Figures that touch the limit show that it was only part of what was meant. */
function runsOn(first: Form, before: string, after: string, context: LimitContext): boolean {
  const isSpacedThousands = /^\d{3}\b/.test(first.text) && /(?:^|[(:] ?)\d{1,3} $/.test(before);
  const isUnevenTolerance =
    /^[+-]/.test(first.text) && first.units[0] === '%' && /\d\S{0,3} ?$/.test(before);
  const isAfterFigure =
    first.shape !== 'bound' && context.isLimitCell && /\d[ /]$|- $/.test(before);
  return Boolean(isSpacedThousands || isUnevenTolerance || isAfterFigure) || /^[ -]?\d/.test(after);
}

function isShare(unit: string | undefined, text: string): boolean {
  return unit === '%' && REFERENCE.test(text) && !/湿度|humidity/i.test(text);
}

function isBracketed(form: Form, text: string): boolean {
  return (
    /[([] ?$/.test(text.slice(0, form.start)) && /^[ "a-z]{0,6}[)\]]/i.test(text.slice(form.end))
  );
}

function isSurelyRange(form: Form, text: string, context: LimitContext): boolean {
  const before = text.slice(0, form.start);
  return (
    Boolean(context.isLimitCell) ||
    form.units.some(Boolean) ||
    /\d[.,]\d|^-/.test(form.text) ||
    LIMIT_WORD.test(before) ||
    before === '' ||
    hasQuantity(before.slice(-16).replace(/level/i, '')) ||
    (isBracketed(form, text) && form.first !== '1')
  );
}

/** "Level 1-4", "Racks 1-20", "1-3号泵", "run for 10 min". */
function isName(form: Form, text: string, context: LimitContext): boolean {
  const hasUnit = form.units.some(Boolean);
  if (form.shape === 'bound')
    return !hasUnit && /\d ?min$/i.test(form.text) && !context.isLimitCell;
  if (form.shape !== 'span') return false;
  if (/^ ?(?:[#号层楼次天]|min|sec|times|days)/i.test(text.slice(form.end))) return true;
  if (context.isLimitCell) return false;
  const isLettered = !hasUnit || /\d[A-Z]$/.test(form.text);
  if (isLettered && NUMBERED.test(text.slice(0, form.start)) && !isBracketed(form, text))
    return true;
  if (!hasUnit && form.start === 0 && form.end < text.length) return true;
  const width = Number(form.second) - Number(form.first);
  return !isSurelyRange(form, text, context) && !(width >= 10);
}

function withoutRange(text: string, forms: Form[], context: LimitContext): Limit | undefined {
  if (FRACTIONS.test(text)) return limitDoubt('unclear-limit', text);
  const relative = TO_SOMETHING.exec(text)?.[0];
  if (relative) return limitDoubt('relative-limit', relative.trim());
  if (COMPARISON.test(text) && (REFERENCE.test(text) || /[<>≤≥] ?[a-z]/i.test(text))) {
    return limitDoubt('relative-limit', text);
  }

  const lone = forms.find(
    (form) =>
      form.shape === 'number' &&
      (form.text === text ||
        isBracketed(form, text) ||
        TARGET_WORD.test(text.slice(0, form.start)) ||
        (form.units[0] &&
          (context.isLimitCell || (form.start > 0 && !/^\d+[A-Z]$/i.test(form.text))))),
  );
  if (!lone) {
    const isFigures =
      context.isLimitCell && /\d/.test(text) && !/\p{L}{4}|\p{Script=Han}{2}/u.test(text);
    return isFigures ? limitDoubt('unclear-limit', text) : undefined;
  }
  const [value, other] = valuesOf(lone.first, context.pointMayGroup);
  const ways: Way[] = [
    { name: 'as-min', normal: { min: value } },
    { name: 'as-max', normal: { max: value } },
  ];
  const isOneValue = value !== undefined && other === undefined;
  return { ...limitDoubt('lone-number', lone.text, isOneValue ? ways : []), unit: lone.units[0] };
}

/** Whether a name asks for a number, by its unit, its limit or its last word. */
export function isMeasured(label: string): boolean {
  return Boolean(unitInLabel(label) ?? readLimit(label)?.normal) || namesQuantity(label);
}
