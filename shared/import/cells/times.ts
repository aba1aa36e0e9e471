import type { Condition } from '../../checklists/checklist.ts';
import { plain } from '../../checks/plain.ts';
import { remembering } from '../remembering.ts';
import { distinct } from '../texts.ts';

const CLOCK =
  '(\\d{1,2})(?::(\\d\\d)(?::\\d\\d)? ?([ap])?(?:\\.?m\\.?)?| ?([ap])\\.?m\\.?|[时点](?:(\\d\\d)分?)?|(?:\\.(\\d\\d))? ?uhr)';
const WHOLE = new RegExp(
  `^(?:\\d{4}-\\d\\d-\\d\\d )?${CLOCK}(?: ?(?:h|hrs|uhr))?(?: ?[-~–] ?${CLOCK})?$`,
  'i',
);

function clockOf(match: RegExpMatchArray): string | undefined {
  const half = (match[3] ?? match[4])?.toLowerCase();
  const typedHour = Number(match[1]);
  const minute = match[2] ?? match[5] ?? match[6] ?? '00';
  if (typedHour > 24 || Number(minute) > 59) return undefined;
  const hour = half ? (typedHour % 12) + (half === 'p' ? 12 : 0) : typedHour % 24;
  return `${String(hour).padStart(2, '0')}:${minute}`;
}

/** "8:00", "2 pm", "8时", "0800", or the start of "08:00-10:00", as HH:MM. */
export const timeOf = remembering((cell: string): string | undefined => {
  if (cell.length > 30) return undefined;
  const match = WHOLE.exec(
    plain(cell).replace(/^(0\d)([03]0)$|^(\d\d)([03]0) ?(?:h|hrs)$/i, '$1$3:$2$4'),
  );
  return match ? clockOf(match) : undefined;
});

/** The time in each cell. "1400" is one only beside a sure one, such as "0800". */
export function timesOf(cells: string[]): (string | undefined)[] {
  const isMilitary = cells.some((cell) => /^0\d[03]0$/.test(cell));
  return cells.map((cell) => timeOf(isMilitary && /^\d{4}$/.test(cell) ? `${cell}h` : cell));
}

const SHIFT =
  /^(?:(?:day|night|swing|morning|afternoon|evening|1st|2nd|3rd|first|second|third)s?(?: shift)?|(?:shift|round) ?[1-9a-d]|[ap]m|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|(?:früh|spät|nacht)(?:schicht)?|[早中晚夜白]班|[上下]午|(?:周|星期)[一二三四五六日天]|第[一二三四五六1-6]次)$/i;

/** "Night shift", "Mon", "早班": a name for a round that gives no time. */
export function isShiftName(cell: string): boolean {
  return SHIFT.test(plain(cell));
}

const DATE =
  /^(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}|0\d\/\d\d|\d\d? ?[日月일월]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$/i;

/** A time, a shift, a day or a month. */
export function namesRound(cell: string): boolean {
  return timeOf(cell) !== undefined || isShiftName(cell) || DATE.test(cell);
}

/** The condition that holds for rounds starting within an hour from each of these times. */
export function atTimes(times: string[]): Condition {
  const anHourOn = (time: string): string =>
    `${String((Number(time.slice(0, 2)) + 1) % 24).padStart(2, '0')}${time.slice(2)}`;
  return {
    hours: distinct(times)
      .slice(0, 24)
      .map((from) => ({ from, to: anHourOn(from) })),
  };
}

const WEEKDAYS = [
  'mon(day)?s?|一',
  'tue(sday)?s?|二',
  'wed(nesday)?s?|三',
  'thu(rsday)?s?|四',
  'fri(day)?s?|五',
  'sat(urday)?s?|六',
  'sun(day)?s?|[日天]',
]
  .map((names) => names.split('|'))
  .map(([english, chinese]) => new RegExp(`\\b${english}\\b|(周|星期)${chinese}(?!次)`, 'i'));

/** 1 is Monday. */
export function weekdaysIn(text: string): number[] {
  return WEEKDAYS.flatMap((pattern, index) => (pattern.test(text) ? [index + 1] : []));
}

const ONLY = /\bonly\b|\bnur\b|仅|只在/i;
const OCCASION = /\b(rounds?|shifts?|nights?|days?|weekends?|if|when|summer|winter)\b|[班时季]/i;
const RARELY =
  /\b(weekly|monthly|quarterly|annually|once a (day|week|month)|(mon|tues|wednes|thurs|fri|satur|sun)days)\b|每[周月季年]/i;

/** Whether the words limit a check to some rounds, and the condition if they name it. */
export function readOccasion(typed: string): { condition?: Condition } | undefined {
  const text = plain(typed);
  if (!ONLY.test(text) && !RARELY.test(text)) return undefined;
  const times = [...text.matchAll(new RegExp(`(?<!\\d)${CLOCK}(?![a-z])`, 'gi'))].flatMap(
    (match) => clockOf(match) ?? [],
  );
  const weekdays = weekdaysIn(text);
  if (times.length === 0 && weekdays.length === 0) {
    return OCCASION.test(text) || RARELY.test(text) ? {} : undefined;
  }
  // A negation or a span would turn the times and days named into the wrong ones.
  if (
    /\b(not|except|after|before|between|until|through)\b|[除至]|(day|\d) ?(-|to) ?(\d|\w+day)/i.test(
      text,
    )
  )
    return {};
  return {
    condition: {
      ...(times.length > 0 && atTimes(times)),
      ...(weekdays.length > 0 && { weekdays }),
    },
  };
}
