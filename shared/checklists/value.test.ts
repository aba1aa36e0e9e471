import { expect, test } from 'vitest';
import type { Check } from './checklist.ts';
import { fits, judge, valueSchema } from './value.ts';

const reading = (more: object) =>
  ({ id: 'id', label: 'Pressure', kind: 'reading', ...more }) as Check;
const breaker: Check = {
  id: 'id',
  label: 'Breaker',
  kind: 'choice',
  options: ['Open', 'Closed'],
  expected: ['Open'],
};

test.each([
  [{ min: 44, max: 57 }, 44, undefined],
  [{ min: 44, max: 57 }, 57, undefined],
  [{ min: 44, max: 57 }, 43.9, 'low'],
  [{ min: 44, max: 57 }, 540, 'high'],
  [{ max: 30, maxExclusive: true }, 30, 'high'],
  [{ min: 0, minExclusive: true }, 0, 'low'],
  [{ max: 0 }, -5, undefined],
  [undefined, 1e9, undefined],
])('against %j, a reading of %d is %s', (normal, value, expected) => {
  expect(judge(reading({ normal }), { reading: value })).toBe(expected);
});

test('only a meter is abnormal for being below its previous reading', () => {
  expect(judge(reading({ meter: true }), { reading: 99 }, 100)).toBe('backwards');
  expect(judge(reading({ meter: true }), { reading: 100 }, 100)).toBeUndefined();
  expect(judge(reading({}), { reading: 99 }, 100)).toBeUndefined();
});

test('a choice is judged by what is expected, and is never abnormal where nothing is', () => {
  expect(judge(breaker, { choice: 'Open' })).toBeUndefined();
  expect(judge(breaker, { choice: 'Closed' })).toBe('unexpected');
  expect(judge({ ...breaker, expected: [] }, { choice: 'Closed' })).toBeUndefined();
});

test('a value fits its own kind of check, and any check can be unticked or unavailable', () => {
  expect(fits(breaker, { choice: 'Ajar' })).toBe(false);
  expect(fits(breaker, { status: 'ok' })).toBe(false);
  expect(fits(reading({}), { text: '54' })).toBe(false);
  expect(
    [null, { unavailable: 'not_running' } as const].map((value) => fits(breaker, value)),
  ).toEqual([true, true]);
});

test('a Fail is a Fail without its check, and nothing else is judged without one', () => {
  expect(judge(undefined, { status: 'fail' })).toBe('failed');
  expect(judge(breaker, { status: 'fail' })).toBe('failed');
  expect(judge(undefined, { choice: 'Closed' })).toBeUndefined();
  expect(judge(breaker, { reading: 1 }, 2)).toBeUndefined();
});

test('a value of no known shape is refused with the shapes that there are', () => {
  expect(valueSchema.safeParse({ number: 1 }).error?.issues[0]?.message).toBe(
    'is not one of {status}, {reading}, {choice}, {text}, {photo}, {unavailable} or null',
  );
});
