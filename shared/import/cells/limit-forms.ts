import { NUMBER_PATTERN, writeNumber } from '../../checks/numbers.ts';
import { plain } from '../../checks/plain.ts';
import { remembering } from '../remembering.ts';
import { UNIT_PATTERN, unitOf, withDegrees } from './units.ts';

/** One stretch of text that has the shape of a limit. Numbers are still as typed. */
export type Form = { text: string; start: number; end: number; units: (string | undefined)[] } & (
  | { shape: 'tolerance' | 'span'; first: string; second: string }
  | ({ shape: 'bound'; first: string } & Comparison)
  | { shape: 'number'; first: string }
);

interface Comparison {
  side: 'min' | 'max';
  exclusive: boolean;
  /** "At most 5" says what is good. "Above 5" does not: the words around it may call that bad. */
  isRule: boolean;
}

const NOT =
  "(?:not|never|no|don't|nunca|sin|nicht)(?: to| debe(?:r[aá])?| puede)?(?: be| go| fall| drop| rise| ser| estar)?";
const BU = '(?:不得|不应|不能|不可|不宜|不许|不允许|不|严禁|禁止)';
const THAN = '(?:que|del?|a)';
const MORE = `(?:above|over|exceed(?:s|ing)?|(?:more|greater|higher) th[ae]n|(?:m[aá]s|mayor|superior) ${THAN}|(?:por )?encima de|(?:exceder|superar|(?:sobre)?pasar)(?: de| los)?|über)`;
const LESS = `(?:below|under|(?:less|lower) th[ae]n|(?:menos|menor|inferior) ${THAN}|(?:por )?debajo de|bajar de|unter)`;
const DA = '(?:[大高多][于於]|超[过過出])';
const XIAO = '(?:[小低少][于於])';
const orEqual = (words: string): string =>
  `(?:${words}) o igual ${THAN}|igual o (?:${words}) ${THAN}`;

/** Negated and inclusive words come first, since they contain the others. */
const BEFORE = {
  max: `${NOT} ${MORE}|at most|up to|(?:como )?m[aá]x(?:imum|imal|im[oa])?(?: of| de)?|hasta|höchstens|bis(?: zu)?|${BU}${DA}|最[大高多]值?|上限`,
  min: `${NOT} ${LESS}|at least|(?:como )?m[ií]n(?:imum|imal|im[oa]|destens|d)?(?: of| de)?|al menos|por lo menos|${BU}${XIAO}|最[小低少]值?|至少|下限`,
  upTo: `≤|${LESS} or equal to|at or below|${orEqual('menor|inferior')}|小于或?等于`,
  from: `≥|${MORE} or equal to|at or above|${orEqual('mayor|superior')}|大于或?等于`,
  under: `<|${LESS}|${XIAO}`,
  over: `>|${MORE}|${DA}`,
};
const AFTER = {
  max: '(?:como )?m[aá]x(?:imum|im[oa])?',
  min: '(?:como )?m[ií]n(?:imum|im[oa])?',
  upTo: 'or (?:less|lower|below|under)|o (?:menos|menor|inferior)|及?以下|以内',
  from: 'or (?:more|higher|above|over|greater)|o (?:m[aá]s|mayor|superior)|及?以上',
};
const COMPARISONS: Record<keyof typeof BEFORE, Comparison> = {
  max: { side: 'max', exclusive: false, isRule: true },
  min: { side: 'min', exclusive: false, isRule: true },
  upTo: { side: 'max', exclusive: false, isRule: false },
  from: { side: 'min', exclusive: false, isRule: false },
  under: { side: 'max', exclusive: true, isRule: false },
  over: { side: 'min', exclusive: true, isRule: false },
};

function comparisonIn(groups: Record<string, string | undefined>): Comparison | undefined {
  const isFound = ([name]: [string, Comparison]): unknown =>
    groups[`before_${name}`] ?? groups[`after_${name}`];
  return Object.entries(COMPARISONS).find(isFound)?.[1];
}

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
      `(?: ?(?:-|~|\\.{2,3}|to|bis|hasta|至|到) ?| a |(?<=(?:between|zwischen|entre) .{1,25}) (?:[au]nd|y) )${amount('second')}(?!-\\d)`,
      ` ?(?:${named(AFTER, 'after')})(?![a-z])(?:(?<=[a-z"°%] ?m[a-záí]+|\\p{Script=Han})|(?!\\.? ?:? ?-?\\d))`,
    ].join('|')})?`,
  ].join('|'),
  'giu',
);

/** The "0.4 ≤ P" of "0.4 ≤ P ≤ 0.6", and the "9 > P" of "9 > P > 5". */
const BETWEEN_SIGNS =
  /(?<![a-zA-Z\d.,])([-+]?\d[\d.,]{0,15}(?: ?[^\s\d<>≤≥]{1,4})?) ?([<>≤≥]) ?\p{L}[\p{L}. ]{0,14}(?=[<>≤≥])/gu;
/** "30 < L" */
const NUMBER_FIRST = /^([-+]?\d[\d.,]{0,15}%?) ?([<>≤≥]) ?\p{L}{1,2}$/u;
const MIRRORED: Record<string, string> = { '<': '>', '>': '<', '≤': '≥', '≥': '≤' };

/** "(0.3~0.5)MPa" */
const BRACKETS_THEN_UNIT = new RegExp(
  `\\((-?[\\d.]{1,9} ?[~±-] ?-?[\\d.]{1,9})\\)(?=${UNIT_PATTERN})`,
  'gi',
);

/** "10³", "5×10⁴", "10^5" */
const POWER = /(?<![\d.,])(?:(\d(?:[.,]\d{1,2})?) ?[x×*·] ?)?10([¹²³⁴-⁹]|\^\d)(?!\p{N})/gu;

function powerAsDigits(_: string, factor = '1', power = ''): string {
  const exponent = plain(power).replace('^', '');
  return writeNumber(Number(`${factor.replace(',', '.')}e${exponent}`));
}

/** The text with one spelling for each sign. */
export const withPlainSigns = remembering((text: string): string => {
  return plain(
    withDegrees(text)
      .replace(/[”“″]|''/g, '"')
      .replace(POWER, powerAsDigits),
  )
    .replace(/(?<![\d%] ?)%(\d+(?:[.,]\d+)?)/g, '$1%')
    .replace(/[‐-―−]/g, '-')
    .replace(/[〜∼]/g, '~')
    .replace(/[˃›]/g, '>')
    .replace(/[˂‹]/g, '<')
    .replace(/<=|=<|[≦⩽≯]/g, '≤')
    .replace(/>=|=>|[≧⩾≮]/g, '≥')
    .replace(/\+ ?\/? ?-/g, '±')
    .replace(BETWEEN_SIGNS, (_, low, sign) => `${MIRRORED[sign]}${low}, `)
    .replace(NUMBER_FIRST, (_, low, sign) => `${MIRRORED[sign]}${low}`)
    .replace(/\b(ph|ac|dc)(?=\d)/gi, '$1 ')
    .replace(/(\d[^\s\d()]{0,4}) ?\((±[^()]{1,12})\)/g, '$1$2')
    .replace(BRACKETS_THEN_UNIT, ' $1');
});

const LEADING = new RegExp(`^ ?(?:${named(BEFORE, 'before')})(?<![a-z](?=[a-z]))[.:]? ?`, 'iu');

/** The words or the sign that a text begins with, as in "below [Supply]", and what follows them. */
export function leadingComparison(
  text: string,
): { side: 'min' | 'max'; exclusive: boolean; rest: string } | undefined {
  const signed = text.replace(/^[<>=＜＞≦≧⩽⩾]+/, withPlainSigns);
  const { 0: words = '', groups = {} } = LEADING.exec(signed) ?? {};
  const comparison = comparisonIn(groups);
  // The max of "max([A]; [B])" is a function.
  if (!comparison || (/^m/i.test(words) && signed[words.length] === '(')) return undefined;
  return {
    side: comparison.side,
    exclusive: comparison.exclusive,
    rest: signed.slice(words.length),
  };
}

/** The forms in a text that has plain signs, from left to right. */
export const findForms = remembering((text: string): Form[] => {
  if (!/\d/.test(text)) return [];
  // `matchAll` would copy this long pattern for each text.
  const matches: RegExpExecArray[] = [];
  for (let match = FORM.exec(text); match; match = FORM.exec(text)) matches.push(match);
  return matches.map((match): Form => {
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
    const comparison = comparisonIn(found);
    return comparison ? { ...base, shape: 'bound', ...comparison } : { ...base, shape: 'number' };
  });
});
