import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeReading } from '../checks/measure.ts';
import { HOUR_MS } from '../time.ts';
import type { Reading } from './reading.ts';
import { readReplacement } from './typed-replacement.ts';
import { LOOK_BACK, meterContext, usesOf } from './use.ts';

type Row = [hour: number, reading: number, more?: Partial<Reading>];

const seriesOf = (rows: Row[], all: Partial<Reading> = {}): Reading[] =>
  rows.map(([hour, reading, more]) => ({
    roundId: '',
    atMs: hour * HOUR_MS,
    reading,
    ...all,
    ...more,
  }));

/** Each use after the first reading's, as "amount/perDay" or its fault. */
const told = (rows: Row[], all?: Partial<Reading>) =>
  usesOf(seriesOf(rows, all))
    .slice(1)
    .map(
      ({ fault, amount = '-', perDay = '-', isPartial }) =>
        fault ?? `${isPartial ? '≥' : ''}${amount}/${perDay}`,
    )
    .join(' ');

const DOUBTED = { timeInDoubt: true };
const DIAL = { rollsOverAt: 100_000 };
const HOURS = { unit: 'h' };
const replaced = (start: number, final?: number) => ({ replaced: { start, final } });

// biome-ignore format: one story a line.
test.each<[string, Row[], string, Partial<Reading>?]>([
  ['plain use', [[0, 1000], [24, 1100], [36, 1200]], '100/100 100/200'],
  ['a multiplier', [[0, 10.1], [24, 10.3]], '8/8', { multiplier: 40 }],
  ['minutes apart, with nothing earlier', [[0, 1000], [0.1, 1003]], '3/-'],
  ['minutes apart', [[0, 1000], [23.9, 1099], [24, 1102]], '99/99.4 3/102'],
  ['a slip too low', [[0, 1000], [24, 110], [48, 1200]], 'backwards 200/100'],
  ['a slip too high', [[0, 1000], [24, 11000], [48, 1200], [72, 1300]], '10000/10000 backwards 100/100'],
  ['a new meter that nobody recorded', [[0, 1000], [24, 5], [48, 105]], 'backwards 100/100'],
  ['a doubted clock', [[0, 1000], [5, 1100, DOUBTED], [48, 1200]], '100/- 100/100'],
  ['a doubted reading placed too late', [[0, 1000], [5, 900, DOUBTED], [24, 1100]], '-/- 100/100'],
  ['a doubted reading placed too early', [[0, 1000], [5, 1200, DOUBTED], [24, 1100], [72, 1300]], '200/- -/- 100/100'],
  ['a true drop after a doubted reading', [[0, 1000], [5, 1200, DOUBTED], [24, 900]], '200/- backwards'],
  ['a replacement', [[0, 1000], [24, 45, replaced(5, 1060)], [48, 145]], '100/100 100/100'],
  ['one with no final reading', [[0, 1000], [24, 45, replaced(5)], [48, 145]], '≥40/- 100/100'],
  ['one whose final reading cannot be right', [[0, 1000], [24, 45, replaced(5, 106)]], '≥40/-'],
  ['one with another multiplier', [[0, 100, { multiplier: 10 }], [24, 40, replaced(0, 106)]], '100/100'],
  ['one that two people recorded', [[0, 1000], [24, 40, replaced(0, 1060)], [48, 140, replaced(0, 1060)]], '100/100 100/100'],
  ['two in a row', [[0, 1000], [24, 40, replaced(0, 1060)], [48, 90, replaced(0, 50)]], '100/100 100/100'],
  ['a rollover', [[0, 99_850], [24, 99_950], [48, 50]], '100/100 100/100', DIAL],
  ['a rollover with no history', [[0, 99_950], [24, 50]], '100/100', DIAL],
  ['a digit left out near the top', [[0, 99_500], [24, 9960]], 'backwards', DIAL],
  ['two digits left out', [[0, 99_400], [24, 99_500], [48, 996]], '100/100 backwards', DIAL],
  ['a drop in mid-dial', [[0, 50_000], [24, 49_990]], 'backwards', DIAL],
  ['a drop with no dial given', [[0, 99_950], [24, 50]], 'backwards'],
  ['running all day', [[0, 500], [23.7, 524]], '24/24', HOURS],
  ['hours that outrun the clock', [[0, 500], [24, 526], [48, 540]], 'outran 40/20', HOURS],
  ['hours that outrun it within minutes', [[0, 500.1], [0.1, 501.1]], 'outran', HOURS],
  ['hours by a doubted clock', [[0, 500], [1, 524, DOUBTED], [48, 548]], '24/- 24/24', HOURS],
  ['numbers too large for JSON', [[0, -1e308], [24, 1e308]], '-/-'],
])('%s', (_, rows, expected, all) => {
  expect(told(rows, all)).toBe(expected);
});

// biome-ignore format: one story a line.
test.each<[Row, string | undefined]>([
  [[24, 1300], undefined],
  [[24, 1301], 'rate_high'],
  [[24, 1049], 'rate_low'],
  [[4, 1050.9, { decimals: 0 }], undefined],
  [[4, 1052], 'rate_high'],
  [[0.2, 1010], undefined],
  [[24, 0, replaced(0, 1001)], undefined],
  [[24, 201, replaced(0, 1100)], 'rate_high'],
  [[24, 900, replaced(0)], undefined],
])('from 1000, within 50 to 300 a day, %j is %s', (row, expected) => {
  const [before, now] = seriesOf([[0, 1000], row]);
  const measure = { meter: true, perDay: { min: 50, max: 300 } };
  expect(judgeReading(measure, now.reading, meterContext([before], now))).toBe(expected);
});

test('steady use is found whole, with no fault and no wrong rate, from only the last few readings', () => {
  const visit = fc.record({
    hours: fc.constantFrom(0.25, 2, 8, 24, 72),
    isDoubted: fc.integer({ min: 0, max: 5 }).map((roll) => roll === 0),
    isReplaced: fc.integer({ min: 0, max: 9 }).map((roll) => roll === 0),
  });
  const property = fc.property(fc.array(visit, { minLength: 2, maxLength: 30 }), (visits) => {
    let [hour, dial] = [0, 99_000];
    const rows = visits.map(({ hours, isDoubted, isReplaced }): Row => {
      hour += hours;
      const final = (dial + hours * 4) % 100_000;
      const isNew = isReplaced && final > 0 && dial > 0;
      dial = isNew ? 0 : final;
      return [hour, dial, { timeInDoubt: isDoubted, ...(isNew && replaced(0, final)) }];
    });
    const readings = seriesOf(rows, { ...DIAL, multiplier: 10 });
    for (const [at, use] of [...usesOf(readings).entries()].slice(1)) {
      expect(use).toMatchObject({ amount: visits[at].hours * 40 });
      expect([undefined, 960]).toContain(use.perDay);
      const few = readings.slice(Math.max(0, at - LOOK_BACK), at);
      expect(meterContext(few, readings[at]).use?.amount).toBe(use.amount);
    }
  });
  fc.assert(property, { seed: 16, numRuns: 300 });
});

test.each([
  [{ final: '', start: '0' }, { replaced: { start: 0 } }],
  [{ final: ' 1060,5 ', start: '５' }, { replaced: { final: 1060.5, start: 5 } }],
  [
    { final: '1,060', start: '0' },
    { fault: 'ambiguous', field: 'final' },
  ],
  [
    { final: 'n/a', start: '0' },
    { fault: 'not_a_number', field: 'final' },
  ],
  [
    { final: '', start: '' },
    { fault: 'not_a_number', field: 'start' },
  ],
  [
    { final: '', start: '41' },
    { fault: 'below_start', field: 'start' },
  ],
])('a replacement typed as %j, reading 40', (typed, expected) => {
  expect(readReplacement(typed, 40)).toEqual(expected);
});
