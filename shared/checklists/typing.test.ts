import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decimalsOf, readingsOf, spellingsOf } from '../checks/typed-number.ts';
import type { CheckOf } from './checklist.ts';
import { doubtOf, likelierReading } from './typing.ts';

const gauge = (rest: Partial<CheckOf<'reading'>> = {}): CheckOf<'reading'> => ({
  id: 'a',
  label: 'Gauge',
  kind: 'reading',
  ...rest,
});
const supply = gauge({ normal: { min: 44, max: 57 }, possible: { min: 20, max: 120 } });

test.each([
  ['54', [54]],
  ['54.', [54]],
  ['.5', [0.5]],
  ['-,5', [-0.5]],
  ['3,5', [3.5]],
  ['-0', [0]],
  ['007', [7]],
  ['1.234', [1.234]],
  ['0,125', [0.125]],
  ['1,234', [1234, 1.234]],
  ['-1,234', [-1234, -1.234]],
  ['1,234.5', [1234.5]],
  ['1.234,5', [1234.5]],
  ['1,234,567', [1234567]],
  [' ５４。５ ', [54.5]],
  ['٥٤٫٥', [54.5]],
  ['\u061c-١٬٢٣٤', [-1234]],
  ['۵۴،۵', [54.5]],
  ['५४.५', [54.5]],
  ['－５４．５', [-54.5]],
  ['负三点五', [-3.5]],
  ['\u000254.5\u0003\r', [54.5]],
  ['5²', []],
  ['5½', []],
  ['', []],
  ['-', []],
  ['.', []],
  [',', []],
  ['1.2.3', []],
  ['5..4', []],
  ['5-4', []],
  ['54F', []],
  ['0x10', []],
  ['1234567890123456', []],
])('"%s" can mean %j', (typed, readings) => {
  expect(readingsOf(typed)).toEqual(readings);
});

test('the digits of every script that the runtime can write are read', () => {
  for (const numberingSystem of Intl.supportedValuesOf('numberingSystem')) {
    const format = new Intl.NumberFormat('en', { numberingSystem, maximumFractionDigits: 5 });
    const written = format.format(-98765.43201);
    expect(readingsOf(written), numberingSystem).toEqual([-98765.43201]);
  }
});

test.each([
  ['54', ['54'], undefined],
  ['54.', ['54'], undefined],
  ['054,0', ['54.0'], 1],
  ['-.50', ['-0.50'], 2],
  ['0.00', ['0.00'], 2],
  ['1,234,500', ['1234500'], undefined],
  ['2,500', ['2500', '2.500'], 3],
  ['٥٤٫٥', ['54.5'], undefined],
])('"%s" keeps its decimal places: %j', (typed, spellings, decimals) => {
  expect(spellingsOf(typed)).toEqual(spellings);
  expect(decimalsOf(spellings.at(-1) ?? '')).toBe(decimals);
  for (const spelling of spellings) expect(spellingsOf(spelling)).toEqual([spelling]);
});

test('whatever the keypad gives, each meaning has the digits and the sign that were typed', () => {
  const keys = fc.string({ unit: fc.constantFrom(...'0123456789.,-'), maxLength: 7 });
  const significant = (text: string) => text.replace(/\D/g, '').replace(/^0+|0+$/g, '');
  fc.assert(
    fc.property(keys, (typed) => {
      for (const reading of readingsOf(typed)) {
        expect(significant(reading.toFixed(7))).toBe(significant(typed));
        expect(reading < 0).toBe(typed.startsWith('-') && reading !== 0);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ['a normal reading', supply, 50, [52], undefined, undefined],
  ['a lost point', supply, 540, [], 'impossible', '54.0'],
  ['a point too soon', supply, 5.4, [52], 'impossible', '54'],
  ['a truly high reading', supply, 65, [52], 'high', undefined],
  ['one over a lone limit', gauge({ normal: { max: 60 } }), 65, [], 'high', undefined],
  ['one over a wide range', gauge({ normal: { min: 0, max: 60 } }), 65, [], 'high', undefined],
  ['a lost minus', gauge({ normal: { min: -22, max: -15 } }), 18, [], 'high', '-18'],
  ['a stray minus, with no limit', gauge(), -70, [70], 'sign', '70'],
  ['a lost minus, with no limit', gauge(), 3.5, [2, -3.5], 'sign', '-3.5'],
  ['a first crossing of zero', gauge(), -30, [70], 'sign', '30'],
  ['a usual crossing of zero', gauge(), -1, [-2, 3], undefined, undefined],
  ['a tenfold change', gauge(), 8, [80, 0], 'wild', '80'],
  ['a return to an earlier level', gauge(), 8, [9, 80], undefined, undefined],
  ['a pump that has stopped', gauge(), 0, [80], undefined, undefined],
  ['a pump that has started', gauge(), 80, [0], undefined, undefined],
  ['a meter that fell', gauge({ meter: true }), 990, [1000], 'backwards', undefined],
  ['a meter with a digit lost', gauge({ meter: true }), 101, [1000], 'backwards', '1010'],
])('%s', (_, check, reading, earlier, doubt, likelier) => {
  expect(doubtOf(check, reading, earlier)).toBe(doubt);
  if (doubt) expect(likelierReading(check, reading, earlier)).toBe(likelier);
});
