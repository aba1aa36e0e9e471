import { expect, test } from 'vitest';
import type { Check } from './checklist.ts';
import { faultsOf } from './faults.ts';
import { fits, gradeOf, judge, valueSchema } from './value.ts';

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

const PH = { normal: { min: 10.5, max: 12 }, critical: { min: 9, max: 12.5 } };
test.each([
  [PH, 11, undefined, undefined],
  [PH, 9, 'low', 'medium'],
  [PH, 8.9, 'low', 'critical'],
  [PH, 12.6, 'high', 'critical'],
  [{ critical: { max: 95 } }, 95, undefined, undefined],
  [{ critical: { max: 95 } }, 96, 'high', 'critical'],
])('against %j, a reading of %d is %s, of grade %s', (limits, value, abnormal, grade) => {
  expect(judge(reading(limits), { reading: value })).toBe(abnormal);
  expect(gradeOf(reading(limits), { reading: value })).toBe(grade);
});

test('a severity grades only the answers that are abnormal', () => {
  const graded = { ...breaker, severity: 'critical' } as const;
  expect(gradeOf(graded, { choice: 'Closed' })).toBe('critical');
  expect(gradeOf(graded, { choice: 'Open' })).toBeUndefined();
  expect(gradeOf(graded, { unavailable: 'cannot_read' })).toBeUndefined();
  expect(gradeOf(undefined, { status: 'fail' })).toBe('medium');
});

test.each([
  [{ min: 4, max: 8 }, { min: 4, max: 8 }, undefined],
  [{ min: 4 }, { max: 100 }, undefined],
  [{ max: 8, maxExclusive: true }, { max: 8, maxExclusive: true }, undefined],
  [{ min: 4, max: 8 }, { max: 7 }, 'critical_inside_normal'],
  [{ min: 4, max: 8 }, { min: 5 }, 'critical_inside_normal'],
  [{ min: 4 }, { max: 3 }, 'critical_inside_normal'],
  [{ max: 8 }, { max: 8, maxExclusive: true }, 'critical_inside_normal'],
  [undefined, { min: 9, max: 1 }, 'min_above_max'],
])('normal %j with critical %j has the fault %s', (normal, critical, code) => {
  const sections = [{ id: 'section', title: 'Boiler', checks: [reading({ normal, critical })] }];
  expect(faultsOf({ title: 'Daily', sections })[0]?.code).toBe(code);
});

test('only a meter is abnormal for being below its previous reading', () => {
  expect(judge(reading({ meter: true }), { reading: 99 }, { previousReading: 100 })).toBe(
    'backwards',
  );
  expect(
    judge(reading({ meter: true }), { reading: 100 }, { previousReading: 100 }),
  ).toBeUndefined();
  expect(judge(reading({}), { reading: 99 }, { previousReading: 100 })).toBeUndefined();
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
  expect(judge(breaker, { reading: 1 }, { previousReading: 2 })).toBeUndefined();
});

test('a value of no known shape is refused with the shapes that there are', () => {
  expect(valueSchema.safeParse({ number: 1 }).error?.issues[0]?.message).toBe(
    'is not one of {status}, {reading}, {choice}, {text}, {photo}, {unavailable} or null',
  );
});
