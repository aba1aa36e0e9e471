import { plain } from '../../checks/plain.ts';
import { searchable } from '../../searchable.ts';
import { timeOf } from '../cells/times.ts';

// Words about time, in English, Spanish or Chinese, become one small set of tokens:
//   3  a number        #3  third           Y M W D H MIN  units     ly M  monthly
//   w1  Monday         m1  January         @08:00  a time           =2027-01-31  a date
// A word that is not known stays as it is, so that whatever reads the tokens is left with it.

const WORDS: Record<string, string> = {
  '': 'the|on|in|and|from|starting|starts|start|beginning|within|ahead|before|el|la|los|y|en|desde|partir|antes|todos|todas',
  every: 'every|each|cada',
  per: 'a|an|per|x|times|al|por|vez|veces|/',
  of: 'of|de|del',
  at: 'at|las',
  '-': 'to|through|-|–|~',
  last: 'last|ultimo',
  paused: 'paused|pausada',
  Y: 'year|years|yr|yrs|ano|anos',
  M: 'month|months|mo|mth|mths|mes|meses',
  W: 'week|weeks|wk|wks|semana|semanas',
  D: 'day|days|d|dia|dias',
  H: 'hour|hours|h|hr|hrs|hora|horas',
  MIN: 'minute|minutes|min|mins|minuto|minutos',
  Q: 'quarter|quarters|trimestre|trimestres',
  'ly Y': 'yearly|annual|annually|anual|anualmente',
  'ly M': 'monthly|mensual|mensualmente',
  'ly W': 'weekly|semanal|semanalmente',
  'ly D': 'daily|diario|diaria|diariamente',
  'ly H': 'hourly',
  'ly Q': 'quarterly|trimestral|trimestralmente',
  'every 2 W': 'fortnightly',
  '2 W': 'fortnight',
  'every 2 M': 'bimestral',
  'every 4 M': 'cuatrimestral',
  'every 6 M': 'semiannual|semiannually|semestral|semestralmente',
  'every 2 Y': 'biennial|biennially|bienal',
  'w1 - w5': 'weekday|weekdays',
  'w6 w7': 'weekend|weekends',
  '1 per': 'once',
  '2 per': 'twice',
  '#1': 'first|primer|primero',
  '#2': 'second|segundo',
  '#3': 'third|tercer|tercero',
  '#4': 'fourth|cuarto',
  0: 'none|no|ninguno',
  1: 'one|un|una',
  2: 'two|other|dos',
  3: 'three|tres',
  4: 'four|cuatro',
  5: 'five|cinco',
  6: 'six|seis',
  10: 'ten|diez',
  12: 'twelve|doce',
  w2: 'tues',
  w4: 'thur|thurs',
  m9: 'sept',
};

const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([token, words]) => words.split('|').map((word) => [word, token])),
);
function learn(token: string, date: Date, part: 'weekday' | 'month'): void {
  const name = (language: string, length: string): string =>
    searchable(date.toLocaleDateString(language, { [part]: length }));
  for (const word of [name('en', 'short'), name('en', 'long'), name('es', 'long')])
    MEANINGS.set(word, token).set(`${word}s`, token);
}
for (let day = 1; day <= 7; day += 1) learn(`w${day}`, new Date(2024, 0, day), 'weekday');
for (let month = 1; month <= 12; month += 1) learn(`m${month}`, new Date(2024, month - 1), 'month');

const HAN_DIGITS = '〇一二三四五六七八九';

function hanNumber(word: string): string {
  const digit = (mark = ''): number => HAN_DIGITS.indexOf(mark.replace('两', '二'));
  const [tens, ones] = word.split('十');
  return String(ones === undefined ? digit(tens) : 10 * (tens ? digit(tens) : 1) + digit(ones));
}

function dated(year: string, month: string, day: string): string {
  return ` =${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')} `;
}

/** 01/04/2027 is in January or in April, and is left unread. */
function slashed(whole: string, a: string, b: string, year: string): string {
  if (Number(a) > 12 || Number(a) === Number(b)) return dated(year, b, a);
  return Number(b) > 12 ? dated(year, a, b) : `?${whole}`;
}

type Rewrite = [RegExp, string | ((whole: string, ...groups: string[]) => string)];

/** In order. They give English words, numbers or tokens. */
const REWRITES: Rewrite[] = [
  [/(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)[日号]?/g, (_, y = '', m = '', d = '') => dated(y, m, d)],
  [/\b(\d\d?)\.(\d\d?)\.(\d{4})/g, (_, d = '', m = '', y = '') => dated(y, m, d)],
  [/\b(\d\d?)[-/](\d\d?)[-/](\d{4})/g, (all, a = '', b = '', y = '') => slashed(all, a, b, y)],
  [/[一1]次|提前|的|从|自|起|开始|内|和/g, ' '],
  [
    /(?:周|星期)([一二三四五六日天])/g,
    (_, day = '') => ` w${Math.max(0, HAN_DIGITS.indexOf(day)) || 7} `,
  ],
  [/最后一天|月[底末]/g, ' last day '],
  [/最后一?个?/g, ' last '],
  [/[一二两三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]/g, hanNumber],
  [
    /\d\d?(?::\d\d){0,2} ?[ap]\.?m\b\.?|\d\d?(?::\d\d){1,2}|\d\d?[点时](?:\d\d分?)?/g,
    (time) => ` @${timeOf(time) ?? '?'} `,
  ],
  [/第(\d)个?|(\d+)(?:st|nd|rd|th)\b/g, (_, han, latin) => ` #${han ?? latin} `],
  [/半年|half a year/g, ' 6 months '],
  [/(?:semi|half)[- ](?:annual|year)(?:ly)?/g, ' semiannual '],
  [/(?<![每隔\d] ?)(\d+)月/g, ' m$1 '],
  [/(?<![每隔\d] ?)(\d+)[日号](?!$)|(?<=月|m\d+ )(\d+)[日号]/g, ' #$1$2 '],
  [/每隔?/g, ' every '],
  [/个?季度?/g, ' quarter '],
  [/个?月度?/g, ' month '],
  [/年度?/g, ' year '],
  [/个?(?:周|星期)/g, ' week '],
  [/工作日/g, ' weekdays '],
  [/[天日]/g, ' day '],
  [/个?小时/g, ' hour '],
  [/分钟/g, ' minute '],
  [/[至到]/g, ' to '],
  // "6-monthly", "5-Jan-2027"
  [/(?<=\d)-(?=[a-z])|(?<=[a-z])-(?=\d)/g, ' '],
];

const TOKEN = /=[\d-]{10}|@\S+|[#wm]\d+|\d+(?:\.\d+)?|\p{L}+|[^\s,;:.()、。]/gu;

/** The tokens of a text, which are taken out as they are understood. */
export class Tokens {
  #left: string;

  constructor(typed: string) {
    const text = REWRITES.reduce(
      (each, [pattern, by]) => each.replace(pattern, by as string),
      searchable(plain(typed)),
    );
    const tokens = (text.match(TOKEN) ?? []).map((word) => MEANINGS.get(word) ?? word);
    this.#left = ` ${tokens.filter(Boolean).join(' ')} `;
  }

  /** The groups of the first run of whole tokens that fits the pattern. */
  take({ source }: RegExp): (string | undefined)[] | undefined {
    const match = new RegExp(` (?:${source})(?= )`).exec(this.#left);
    // The mark keeps the tokens on either side from being read as neighbours.
    if (match) this.#left = this.#left.replace(new RegExp(` (?:${source})(?= )`), ' ¦');
    return match?.slice(1);
  }

  takeAll(pattern: RegExp): (string | undefined)[][] {
    const groups = this.take(pattern);
    return groups ? [groups, ...this.takeAll(pattern)] : [];
  }

  /** Nothing is left but small words. Anything else may change the meaning of the rest. */
  get isSpent(): boolean {
    return /^(?: (?:¦|of|at|per))* +$/.test(this.#left);
  }
}
