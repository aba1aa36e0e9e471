import { valuesOf } from './numbers.ts';

/** A number with more digits than this may not be the number that was typed. */
const MAX_DIGITS = 15;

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
export function readingsOf(typed: string, pointMayGroup = false): number[] {
  const text = plainDigits(typed);
  if (/\p{No}/u.test(text) || text.replace(/\D/g, '').length > MAX_DIGITS) return [];
  return valuesOf(text.replace(/(\d)[.,]$/, '$1').replace(/^(-?),/, '$10,'), pointMayGroup);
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
