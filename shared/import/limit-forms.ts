import { NUMBER_PATTERN } from '../checks/numbers.ts';
import { plain } from '../checks/plain.ts';
import { UNIT_PATTERN, unitOf } from './units.ts';

/** One stretch of text that has the shape of a limit. Numbers are still as typed. */
export type Form = { text: string; start: number; end: number; units: (string | undefined)[] } & (
  | { shape: 'tolerance' | 'span'; first: string; second: string }
  | { shape: 'bound'; first: string; side: 'min' | 'max'; exclusive: boolean }
  | { shape: 'number'; first: string }
);

const NOT = "(?:not|never|no|don't)(?: to)?(?: be| go| fall| drop| rise)?";
const BU = '(?:不得|不应|不能|不可|不宜|不许|不|严禁|禁止)';
const MORE = '(?:above|over|exceed(?:s|ing)?|(?:more|greater|higher) than)';
const LESS = '(?:below|under|(?:less|lower) than)';
const DA = '(?:大于|高于|超过|超出|多于)';
const XIAO = '(?:小于|低于|少于)';

/** Negated and inclusive words come first, since they contain the others. */
const BEFORE = {
  max: `≤|${NOT} ${MORE}|${LESS} or equal to|at or below|at most|up to|m[aá]x(?:imum|imal|imo)?|höchstens|bis(?: zu)?|${BU}${DA}|小于或?等于|最[大高多]值?|上限`,
  min: `≥|${NOT} ${LESS}|${MORE} or equal to|at or above|at least|m[ií]n(?:imum|imal|imo|destens|d)?|${BU}${XIAO}|大于或?等于|最[小低少]值?|至少|下限`,
  under: `<|${LESS}|unter|${XIAO}`,
  over: `>|${MORE}|über|${DA}`,
};
const AFTER = {
  max: 'max(?:imum)?|or (?:less|lower|below|under)|及?以下|以内',
  min: 'min(?:imum)?|or (?:more|higher|above|over|greater)|及?以上',
};

/** The source of a pattern for any word or sign that compares. */
export const COMPARISON_PATTERN = `[<>≤≥±]|\\b(?:${MORE}|${LESS}|within)\\b|${DA}|${XIAO}`;

// A number inside a name (CO2-B18, LL-5, #3), a time or a date starts nothing and ends nothing.
const START = "(?<![a-z\\d#]|[a-z\\d]-|\\d[.,:/']|[a-z]\\.(?=\\d{3}))(?!(?<=[a-z])\\.)";
const END = '(?!\\d|[.,:/]\\d)';
const amount = (name: string): string =>
  `(?<${name}>${NUMBER_PATTERN})${END}(?: ?(?<${name}Unit>${UNIT_PATTERN})\\.?)?`;
const named = (words: Record<string, string>, prefix: string): string =>
  Object.entries(words)
    .map(([name, pattern]) => `(?<${prefix}_${name}>${pattern})`)
    .join('|');

const FORM = new RegExp(
  [
    `(?:(?<![a-z])|(?![a-z]))(?:${named(BEFORE, 'before')})(?:\\.(?!\\d)|(?<=[a-z])\\.)? ?[:=为]? ?${amount('bound')}`,
    `${START}${amount('first')}(?:${[
      ` ?± ?${amount('tolerance')}`,
      `(?: ?(?:-|~|\\.{2,3}|to|bis|至|到) ?|(?<=(?:between|zwischen) .{1,25}) [au]nd )${amount('second')}(?!-\\d)`,
      ` ?(?:${named(AFTER, 'after')})(?![a-z])(?:(?<=[a-z"°%] ?m[a-z]+|\\p{Script=Han})|(?!\\.? ?:? ?-?\\d))`,
    ].join('|')})?`,
  ].join('|'),
  'giu',
);

/** The "0.4 ≤ P" of "0.4 ≤ P ≤ 0.6", and the "9 > P" of "9 > P > 5". */
const BETWEEN_SIGNS =
  /(-?\d[\d.,]{0,15}(?: ?[^\s\d<>≤≥]{1,4})?) ?([<>≤≥]) ?\p{L}[\p{L}. ]{0,14}(?=[<>≤≥])/gu;
const MIRRORED: Record<string, string> = { '<': '>', '>': '<', '≤': '≥', '≥': '≤' };

/** "(0.3~0.5)MPa" */
const BRACKETS_THEN_UNIT = new RegExp(
  `\\((-?[\\d.]{1,9} ?[~±-] ?-?[\\d.]{1,9})\\)(?=${UNIT_PATTERN})`,
  'gi',
);

/** The text with one spelling for each sign. */
export function withPlainSigns(text: string): string {
  return plain(text.replace(/[”“″]|''/g, '"').replace(/[º˚]/g, '°'))
    .replace(/[‐-―−]/g, '-')
    .replace(/[〜∼]/g, '~')
    .replace(/[˃›]/g, '>')
    .replace(/[˂‹]/g, '<')
    .replace(/<=|=<|[≦⩽≯]/g, '≤')
    .replace(/>=|=>|[≧⩾≮]/g, '≥')
    .replace(/\+ ?\/? ?-/g, '±')
    .replace(BETWEEN_SIGNS, (_, low, sign) => `${MIRRORED[sign]}${low}, `)
    .replace(/\b(ph|ac|dc)(?=\d)/gi, '$1 ')
    .replace(/(\d[^\s\d()]{0,4}) ?\((±[^()]{1,12})\)/g, '$1$2')
    .replace(BRACKETS_THEN_UNIT, ' $1');
}

const LEADING = new RegExp(
  `^ ?(?:${named({ ...BEFORE, under: `${BEFORE.under}|menor que|debajo de`, over: `${BEFORE.over}|mayor que|encima de` }, 'is')})(?<![a-z](?=[a-z]))[.:]? ?`,
  'iu',
);

/** The words or the sign that a text begins with, as in "below [Supply]", and what follows them. */
export function leadingComparison(
  text: string,
): { side: 'min' | 'max'; exclusive: boolean; rest: string } | undefined {
  const signed = text.replace(/^[<>=＜＞≦≧⩽⩾]+/, withPlainSigns);
  const { 0: words, groups } = LEADING.exec(signed) ?? {};
  // The max of "max([A]; [B])" is a function.
  if (!words || !groups || (/^m/i.test(words) && signed[words.length] === '(')) return undefined;
  return {
    side: groups.is_max || groups.is_under ? 'max' : 'min',
    exclusive: !!(groups.is_under ?? groups.is_over),
    rest: signed.slice(words.length),
  };
}

/** The forms in a text that has plain signs, from left to right. */
export function findForms(text: string): Form[] {
  if (!/\d/.test(text)) return [];
  return [...text.matchAll(FORM)].map((match): Form => {
    const found = match.groups ?? {};
    const first = found.bound ?? found.first ?? '';
    const units = [found.boundUnit ?? found.firstUnit, found.toleranceUnit ?? found.secondUnit];
    const base = {
      first,
      text: match[0],
      start: match.index,
      end: match.index + match[0].length,
      units: units.map((unit) => unit && (unitOf(unit) ?? unitOf(unit.toUpperCase()))),
    };
    if (found.tolerance) return { ...base, shape: 'tolerance', second: found.tolerance };
    if (found.second) return { ...base, shape: 'span', second: found.second };
    const isMin = found.before_min ?? found.before_over ?? found.after_min;
    const isMax = found.before_max ?? found.before_under ?? found.after_max;
    if (!isMin && !isMax) return { ...base, shape: 'number' };
    const exclusive = Boolean(found.before_over ?? found.before_under);
    return { ...base, shape: 'bound', side: isMin ? 'min' : 'max', exclusive };
  });
}
