import { valuesOf } from '../../checks/numbers.ts';
import { isBackwards, type Range } from '../../checks/range.ts';
import type { Way } from '../draft/draft.ts';
import { COMPARISON_PATTERN, type Form, findForms, withPlainSigns } from './limit-forms.ts';
import {
  chooseReading,
  type Limit,
  type LimitContext,
  limitDoubt,
  mergeReadings,
  offered,
  readingsOf,
} from './limit-ranges.ts';
import { withoutNames, wordsFollow, worryAbout } from './limit-words.ts';
import {
  hasQuantity,
  isTask,
  looksLikeUnit,
  namesQuantity,
  unitInLabel,
  unitsAgree,
} from './units.ts';

const MAX_TEXT_LENGTH = 2000;
const REFERENCE =
  /\b(rated|nameplate|set ?point|ambient|ambiente|nominal|consigna|design|fla)\b|额定|设定|环境|铭牌/i;
const COMPARISON = new RegExp(COMPARISON_PATTERN, 'i');
/** Most texts have neither, and are spared the patterns. */
const MAY_HOLD_LIMIT = new RegExp(`\\p{N}|[＜＞≦≧˂˃]|${COMPARISON_PATTERN}`, 'iu');
const TO_SOMETHING = new RegExp(`(?:${COMPARISON_PATTERN}).{0,30}?\\d[^()]{0,12}`, 'i');
const OF_SOMETHING =
  /^ ?(?:(?:above|below|over|under|of|than|higher|lower)\b|[+*×x] ?[\da-z]\b|[+*×])/i;
const FRACTIONS =
  /\d[/⁄]\d{1,2} ?(?:-|~|to) ?\d|(?:\d ?(?:-|~|to)|[<>≤≥]|\bm(?:in|ax)\.?|least) ?\d[/⁄]\d/i;
const SIZE_UNIT = /^(?:[cm]?m|in|ft|kg|t|lb|kV|kW|kVA|L|gal)?$/;
const NUMBERED =
  /(?:\b(?:zone|room|floor|rack|row|bay|panel|pump|fan|unit|no|tower|cell|string|bank|aisle|phase|stage|step|day|week|tank|door|line)s?\.?|第) ?\(?$/i;
const LIMIT_WORD = /(?:between|entre|rango|range|normal|limits?|soll|范围|标准|正常值?)[ :]*$/i;
const TARGET_WORD =
  /(?:target|consigna|aprox|set ?point|set at|approx|about|normally|soll|约|[~≈@=])[ .:]*$/i;

/** The limit in a label or a cell, if it holds one. What could be read two ways is a doubt. */
export function readLimit(typed: string, context: LimitContext = {}): Limit | undefined {
  if (!MAY_HOLD_LIMIT.test(typed)) return undefined;
  const text = withPlainSigns(typed.slice(0, MAX_TEXT_LENGTH));
  const all = findForms(text);
  const forms = all.filter((form) => form.shape !== 'number' && !isName(form, text, context));
  const [first] = forms;
  if (!first) return withoutRange(text, all, context);

  const last = forms.at(-1) ?? first;
  const [before, tail] = [text.slice(0, first.start), text.slice(last.end)];
  const units = forms.flatMap((form) => (form.shape === 'tolerance' ? form.units[0] : form.units));
  const known = units.findLast(Boolean) ?? first.units.find((other) => other && other !== '%');
  const [, shaped = ''] = /^ ?([^ ,;()]+)/.exec(tail) ?? [];
  const unit = known ?? (looksLikeUnit(shaped) ? shaped : undefined);
  const after = unit && !known ? tail.replace(unit, '') : tail;
  if (OF_SOMETHING.test(after) || /(?:[+*×]|的|±) ?$/.test(before) || isShare(unit, text)) {
    return { ...limitDoubt('relative-limit', text), unit: unit === '%' ? undefined : unit };
  }
  if (SIZE_UNIT.test(unit ?? '') && isSize(before, after, context)) return undefined;
  const readings = readingsOf(forms, context);
  const ask = (ways: Way[]): Limit => ({ ...limitDoubt('unclear-limit', text, ways), unit });
  const [normal] = readings;
  if (!normal) return ask(offeredApart(forms, context));
  if (!units.every((other) => unitsAgree(unit, other))) return limitDoubt('unclear-limit', text);
  if (!unitsAgree(unit, context.unit)) return ask([{ name: 'as-read', normal, unit }]);
  if (runsOn(first, before, after, context)) return ask([]);

  const worry = worryAbout(forms, text.slice(0, last.end) + after, context);
  if (worry && worry !== 'figures' && forms.length === 1 && first.shape === 'bound') {
    const ways: Way[] = [
      { name: 'as-written', normal },
      { name: 'opposite', normal: opposite(normal) },
    ];
    const critical: Way = { name: 'as-critical', critical: opposite(normal) };
    return ask(worry === 'marks-bad' ? [...ways.toReversed(), critical] : ways);
  }
  // "At least 2 pumps running" may count things rather than bound a reading.
  const mayCount = !unit && !context.unit && /^ (?!min\b)[a-z]{3}/i.test(after);
  if (worry || mayCount || (first.shape === 'span' && !isSurelyRange(first, text, context)))
    return ask(offered(readings));
  return { ...chooseReading(readings, text.slice(first.start, last.end)), unit };
}

/** Of limits that contradict each other. Each holds in its own unit. */
function offeredApart(forms: Form[], context: LimitContext): Way[] {
  const each = forms.flatMap((form) => {
    const unit = form.shape === 'tolerance' ? form.units[0] : form.units.findLast(Boolean);
    const ranges = readingsOf([form], context).filter((range) => !isBackwards(range));
    return ranges.map((normal) => ({ normal, ...(unit && { unit }) }));
  });
  return offered(each.map(({ normal }) => normal)).map((way, at) => ({ ...way, ...each[at] }));
}

/** All that lies outside a limit with one end. */
function opposite({ min, max, minExclusive, maxExclusive }: Range): Range {
  if (min === undefined) return { min: max, ...(!maxExclusive && { minExclusive: true }) };
  return { max: min, ...(!minExclusive && { maxExclusive: true }) };
}

/** "Loads over 25 kg are lifted by two": a label's figure that says what the check is about. */
function isSize(before: string, after: string, context: LimitContext): boolean {
  if (context.isLimitCell || !wordsFollow(after, context)) return false;
  if (/^ ?(?:的|(?:are|is|must|shall|have|has|need)\b)/i.test(after)) return true;
  return !(
    /^ ?时/.test(after) ||
    context.unit ||
    hasQuantity(before) ||
    /[([][^)\]]*$/.test(before)
  );
}

/** Whether the text is a limit and nothing else, as in a cell of its own. */
export function isOnlyLimit(typed: string): boolean {
  if (typed.length > 60 || !/\p{N}/u.test(typed)) return false;
  const text = withPlainSigns(typed);
  const forms = findForms(text).filter((form) => form.shape !== 'number');
  const rest = forms.reduce((left, form) => left.replace(form.text, ''), text);
  return forms.length > 0 && /^(?:[ΔA-Z]{1,2}|pH|between|entre|de)?[ ().,;/]*$/.test(rest);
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
  const isTimed = !context.isLimitCell || !context.unit || /^min/i.test(context.unit);
  if (form.shape === 'bound') return !hasUnit && /\d ?min$/i.test(form.text) && isTimed;
  if (form.shape !== 'span') return false;
  if (context.isLimitCell) return /^ ?[#号]/.test(text.slice(form.end));
  if (/^ ?(?:[#号层楼次天]|min|times|days)/i.test(text.slice(form.end))) return true;
  if (/^(?:s|minutes)$/.test(form.units[1] ?? '') && !context.unit) return true;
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
  if (context.isLimitCell) return figuresIn(text, context);

  const isAtEnd = (form: Form): boolean =>
    form.start > 0 &&
    // "Panel 4A", "Incomer 2 volts"
    !/^(?:\d+[A-Z]|\d (?:volt|amp)s?\.?)$/i.test(form.text) &&
    !/^(?:s|minutes|h)$/.test(form.units[0] ?? '') &&
    ((context.isReading && !SIZE_UNIT.test(form.units[0] ?? '')) ||
      !isSize(text.slice(0, form.start), text.slice(form.end), context));
  const isOfTask = isTask(text) && !hasQuantity(text) && !context.unit;
  const lone = forms.find(
    (form) =>
      form.shape === 'number' &&
      (form.text === text ||
        TARGET_WORD.test(text.slice(0, form.start)) ||
        (!isOfTask && (isBracketed(form, text) || (form.units[0] && isAtEnd(form))))),
  );
  return lone && loneNumber(lone.first, lone.text, lone.units[0], context);
}

/** A limit's cell with figures in no form that we know, as in "maks 5" or "от 3 до 5". */
function figuresIn(text: string, context: LimitContext): Limit | undefined {
  const bare = withoutNames(text);
  // Set apart, so that the figure of "maks5" is found too.
  const figures = findForms(bare.replace(/(?<=\p{L}{2}|\p{L}\.)(?=\d)/gu, ' '));
  const [first, second, third] = figures;
  if (!/\p{N}/u.test(bare)) return undefined;
  const unit = figures.map(({ units }) => units[0]).findLast(Boolean);
  if (first && !second && !/\d/.test(bare.replace(first.text, '')))
    return loneNumber(first.first, text, unit, context);
  const isPair = second && !third && unitsAgree(first?.units[0], unit) && !/\d \d{3}/.test(bare);
  const [mins = [], maxes = []] = [first, second]
    .map((form) => valuesOf(form?.first ?? '', context.pointMayGroup))
    .sort(([a = 0], [b = 0]) => a - b);
  const ends = [mins.map((min) => ({ min })), maxes.map((max) => ({ max }))];
  const ways = isPair ? offered(mergeReadings(ends)) : [];
  return { ...limitDoubt('unclear-limit', text, ways), unit };
}

function loneNumber(
  number: string,
  quote: string,
  unit: string | undefined,
  context: LimitContext,
): Limit {
  const [value, other] = valuesOf(number, context.pointMayGroup);
  if (value === undefined) return { ...limitDoubt('lone-number', quote), unit };
  // The figure holds only in its own unit.
  const own = unitsAgree(unit, context.unit) ? {} : { unit };
  const ways: Way[] = [
    { name: 'as-min', normal: { min: value }, ...own },
    { name: 'as-max', normal: { max: value }, ...own },
  ];
  if (other === undefined) ways.push({ name: 'own-target', target: value, normal: {}, ...own });
  else ways.push(...offered([{ min: other }, { max: other }]).map((way) => ({ ...way, ...own })));
  return { ...limitDoubt('lone-number', quote, ways), unit };
}

/** Whether a name asks for a number, by its unit, its limit or its last word. */
export function isMeasured(label: string): boolean {
  return Boolean(unitInLabel(label) ?? readLimit(label)?.normal) || namesQuantity(label);
}
