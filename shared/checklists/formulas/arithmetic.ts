import { type Formula, fold, type Operation } from '../../checks/formula.ts';
import type { Lack } from './lack.ts';

/** A binary number holds this many decimal digits exactly. Any beyond them are noise. */
const EXACT_DIGITS = 15;
const SHOWN_DIGITS = 4;
const FEWEST_PLACES = 2;

/** The decimal places that give a number of this size so many significant digits. */
function placesFor(size: number, digits: number): number {
  return digits - 1 - Math.floor(Math.log10(Math.abs(size)));
}

function toPlaces(value: number, places: number): number {
  // Adding zero turns -0 into 0.
  return Number(value.toFixed(Math.min(Math.max(places, 0), 100))) + 0;
}

/** A sum is only as exact as its largest term, so 1000000.3 - 1000000.1 is 0.2 and no more. */
function add(a: number, b: number): number {
  return toPlaces(a + b, placesFor(Math.max(Math.abs(a), Math.abs(b)), EXACT_DIGITS));
}

const OPERATIONS: Record<Operation, (...operands: number[]) => number> = {
  '+': add,
  '-': (a, b?: number) => (b === undefined ? -a : add(a, -b)),
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  sum: (...terms) => terms.reduce(add),
  average: (...terms) => terms.reduce(add) / terms.length,
};

/** A formula's result, or the first reason why it has none. */
export function evaluate(
  formula: Formula,
  input: (checkId: string) => number | Lack,
): number | Lack {
  const result = fold<number | Lack>(formula, {
    number: (value) => value,
    input,
    operation(op, operands) {
      const lack = operands.find((each) => typeof each !== 'number');
      if (lack) return lack;
      if (op === '/' && operands[1] === 0) return { why: 'division_by_zero' };
      const value = OPERATIONS[op](...(operands as number[]));
      return Math.abs(value) < 10 ** EXACT_DIGITS
        ? Number(value.toPrecision(EXACT_DIGITS))
        : { why: 'too_large' };
    },
  });
  return result ?? { why: 'broken' };
}

function placesIn(value: number): number {
  const [digits = '', exponent = 0] = String(value).split('e');
  return (digits.split('.')[1]?.length ?? 0) - Number(exponent);
}

/**
 * A result as it is shown and judged, so that the two never disagree. It keeps four significant
 * digits, two decimals, and as many decimals as any of the numbers `beside` it.
 */
export function asShown(value: number, beside: number[]): number {
  const places = Math.max(FEWEST_PLACES, placesFor(value, SHOWN_DIGITS), ...beside.map(placesIn));
  return toPlaces(value, places);
}
