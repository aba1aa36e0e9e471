import { valuesOf } from '../../../shared/checks/numbers.ts';

/** Digits, with any marks for decimals and thousands. */
const DIGITS = /\d+(?:[.,'’]\d+|[ \u00a0\u202f]\d{3}(?!\d))*|(?<!\p{L})[.,]\d+/gu;
const MAX_SHOWN_LENGTH = 100;

/**
 * All the digits of a number, in a form with one reading. Where "1.125" could be read as 1125,
 * it gains a zero.
 */
export function exactDigits(value: number, width: number, pointMayGroup: boolean): string {
  // A spreadsheet shows 15 digits, and so hides the binary noise of its formulas.
  const digits = String(Number(Math.abs(value).toPrecision(15)));
  const padded = digits.replace(/^\d+/, (whole) => whole.padStart(width, '0'));
  const mayBeGrouped = pointMayGroup && /^[1-9]\d{0,2}\.\d{3}$/.test(padded);
  return `${value < 0 ? '-' : ''}${padded}${mayBeGrouped ? '0' : ''}`;
}

/**
 * Puts a stored number in the place of its rounded or grouped digits in the text that was shown.
 * A text that does not show that number, such as a date, stays as it is.
 */
export function unrounded(shown: string, stored: number, pointMayGroup: boolean): string {
  if (shown.length > MAX_SHOWN_LENGTH) return shown;
  const isFraction = /^-?(\d+ +)?\d+\/\d+$/.test(shown) && Math.abs(stored) < 1000;
  // Also a dash for a zero, the hashes of a column that is too narrow, and 1.2E-06.
  if (isFraction || /^[-–#\s]*$|^-?[\d.,]+e-\d+$/i.test(shown))
    return exactDigits(stored, 0, pointMayGroup);
  const [run] = shown.matchAll(DIGITS);
  if (!run) return shown;
  let [before, after] = [shown.slice(0, run.index), shown.slice(run.index + run[0].length)];
  if (/^(e[-+]?|[-/: ])\d/i.test(after)) return shown;
  const seen = valuesOf(run[0].replace('’', "'").replace(/^,/, '.'), true);
  const lastPlace = 10 ** -(/[.,](\d+)$/.exec(run[0])?.[1]?.length ?? 0);
  const isSeen = (value: number): boolean =>
    seen.some((digits) => {
      const step = Number.isInteger(digits) && digits >= 1000 ? 1 : lastPlace;
      return Math.abs(digits - Math.abs(value)) <= step * 0.501;
    });
  const value = (shown.includes('%') ? [stored * 100, stored] : [stored]).find(isSeen);
  if (value === undefined) return shown;
  if (value < 0 && before.includes('('))
    [before, after] = [before.replace('(', ''), after.replace(')', '')];
  if (value < 0) before = before.replace(/[-−]/, '');
  const width = /^0\d+/.exec(run[0])?.[0].length ?? 0;
  return `${before}${exactDigits(value, width, pointMayGroup)}${after}`;
}
