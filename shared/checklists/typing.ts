import type { CheckOf } from './checklist.ts';
import { valuesOf } from './numbers.ts';
import { judge, outside } from './value.ts';

/** A number with more digits than this may not be the number that was typed. */
const MAX_DIGITS = 15;
/** A slipped point changes a reading tenfold; half of that leaves room for a real change too. */
const WILD_FACTOR = 5;
const NEAR_FACTOR = 1.5;

const HAN_DIGITS = '〇一二三四五六七八九';
/** The marks of Arabic, Chinese and other keyboards, and the keypad's own for each. */
const MARKS: [RegExp, string][] = [
  [/[。٫点·⎖]/g, '.'],
  [/[،、]/g, ','],
  [/[٬’]/g, "'"],
  [/[\p{Dash}负]/gu, '-'],
];

/** Unicode keeps every script's digits in runs of ten, from zero to nine. */
function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return before % 10;
}

/** Digits and marks of any script as the keypad's, without a scanner's or a writing direction's codes. */
export function plainDigits(typed: string): string {
  const digits = typed
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    // Not "²" or "½", which NFKC would run into the digits beside them.
    .replace(/\P{No}/gu, (character) => character.normalize('NFKC'))
    .replace(/\p{Nd}/gu, (digit) => String(digitValue(digit)))
    .replace(/[零〇一二三四五六七八九]/g, (digit) =>
      String(Math.max(0, HAN_DIGITS.indexOf(digit))),
    );
  return MARKS.reduce((text, [marks, plain]) => text.replace(marks, plain), digits).trim();
}

/** What typed text can mean as a reading: nothing, one number, or for "1,234" two. */
export function readingsOf(typed: string): number[] {
  const text = plainDigits(typed);
  if (/\p{No}/u.test(text) || text.replace(/\D/g, '').length > MAX_DIGITS) return [];
  return valuesOf(text.replace(/(\d)[.,]$/, '$1').replace(/^(-?),/, '$10,'));
}

/** Each of `readingsOf` with the decimal places that were typed: "2,500" is "2500" or "2.500". */
export function spellingsOf(typed: string): string[] {
  const text = plainDigits(typed);
  const places = /[.,](\d+)$/.exec(text)?.[1]?.length ?? 0;
  const withoutMarks = Number(text.replace(/\D/g, ''));
  return readingsOf(typed).map((reading) => {
    const isGrouped = reading !== 0 && Math.abs(reading) === withoutMarks;
    return places > 0 && !isGrouped ? reading.toFixed(places) : String(reading);
  });
}

/** The decimal places of a spelling, if its number alone would lose them, as "54.0" does. */
export function decimalsOf(spelling: string): number | undefined {
  return /\.(\d*0)$/.exec(spelling)?.[1]?.length;
}

/** Why a reading is asked about, once, before it is taken. */
export type Doubt = 'impossible' | 'backwards' | 'low' | 'high' | 'wild' | 'sign';

function withinFactor(a: number, b: number, factor: number): boolean {
  return Math.abs(a) < Math.abs(b) * factor && Math.abs(b) < Math.abs(a) * factor;
}

/** `earlier` holds the check's readings from earlier rounds, oldest first. */
export function doubtOf(
  check: CheckOf<'reading'>,
  reading: number,
  earlier: number[],
): Doubt | undefined {
  if (outside(check.possible, reading)) return 'impossible';
  const abnormal = judge(check, { reading }, earlier.at(-1));
  if (abnormal === 'backwards' || abnormal === 'low' || abnormal === 'high') return abnormal;
  // Zero is equipment at rest, and no measure of how large its readings are.
  const running = earlier.filter((other) => other !== 0);
  const last = running.at(-1);
  if (reading === 0 || last === undefined) return undefined;
  if (!running.some((other) => withinFactor(reading, other, WILD_FACTOR))) return 'wild';
  // What often crosses zero, such as outside air, is asked about only when it mirrors the last.
  const crossesZero = running.some((other) => other * reading > 0);
  const mirrorsLast = withinFactor(reading, last, NEAR_FACTOR);
  return reading * last < 0 && (mirrorsLast || !crossesZero) ? 'sign' : undefined;
}

/**
 * The same digits with the point or the sign put right, as text ("54.0" for 540), if that lands
 * near what is usual. Merely being within limits is not enough: 65 must not be nudged to 6.5.
 */
export function likelierReading(
  check: CheckOf<'reading'>,
  reading: number,
  earlier: number[],
  decimals = String(reading).split('.')[1]?.length ?? 0,
): string | undefined {
  const flipped = (-reading).toFixed(decimals);
  if (doubtOf(check, reading, earlier) === 'sign' && !doubtOf(check, -reading, earlier))
    return flipped;

  const { min, max } = check.normal ?? {};
  const middle = min === undefined || max === undefined ? undefined : (min + max) / 2;
  const usual = earlier.findLast((other) => other !== 0) ?? middle;
  if (usual === undefined) return undefined;

  const shifted = [1, -1, 2, -2, 3, -3].map((places) =>
    (reading / 10 ** places).toFixed(Math.max(0, decimals + places)),
  );
  return [...shifted, flipped].find((text) => {
    const meant = Number(text);
    return (
      meant * usual > 0 &&
      withinFactor(meant, usual, NEAR_FACTOR) &&
      !doubtOf(check, meant, earlier)
    );
  });
}
