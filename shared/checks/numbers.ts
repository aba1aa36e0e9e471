import { plain } from './plain.ts';

/** The source of a pattern for a number with any mix of decimal and grouping marks. */
export const NUMBER_PATTERN = "[-+]?(?:\\d{1,15}(?:[.,']\\d{1,17}){0,4}|\\.\\d{1,17})";

const DECIMAL = /^[-+]?(\d+([.,]\d+)?|\.\d+)(e[-+]?\d{1,3})?$/i;
const GROUPED = /^[-+]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;

/**
 * What a typed number can mean: nothing, one value, or for "1,500" two,
 * the one that takes the mark for a thousands separator first.
 */
export function valuesOf(text: string, pointMayGroup = false): number[] {
  const typed = plain(text).replace(/^[−–]/, '-');
  const mark = GROUPED.exec(typed)?.[1];
  const isDecimal = DECIMAL.test(typed);
  const isGrouped = mark !== undefined && (mark !== '.' || pointMayGroup || !isDecimal);
  const spellings = [
    ...(isGrouped ? [typed.replaceAll(mark, '')] : []),
    ...(isDecimal ? [typed] : []),
  ];
  return spellings
    .map((spelling) => Number(spelling.replace(',', '.')) + 0)
    .filter(Number.isFinite);
}

/** A fourth decimal keeps 1.125 from looking like a thousand and more. */
export function writeNumber(value: number): string {
  return String(value).replace(/\.\d{3}$/, '$&0');
}

/** Takes off the binary noise of arithmetic: 0.3 - 0.1 is 0.2. */
export function rounded(value: number): number {
  return Number(value.toFixed(9));
}
