import { expect, test } from 'vitest';
import { wallClock } from '../time.ts';
import { applies } from './applies.ts';
import type { Check, Condition } from './checklist.ts';
import type { Value } from './value.ts';

const chiller: Check = {
  id: 'chiller',
  label: 'Chiller',
  kind: 'choice',
  options: ['On', 'Off'],
  expected: [],
};
const oil: Check = { id: 'oil', label: 'Oil', kind: 'reading' };

function asked(check: Check, appliesWhen: Condition, at: string, chillerValue: Value = null) {
  const facts = { clock: wallClock(Date.parse(at), 'Asia/Shanghai'), valueOf: () => chillerValue };
  return applies(
    { id: 'section', title: 'Plant', appliesWhen, checks: [chiller, oil] },
    check,
    facts,
  );
}

test.each([
  ['2026-03-02T19:59+08:00', false],
  ['2026-03-02T20:00+08:00', true],
  ['2026-03-03T00:00+08:00', true],
  ['2026-03-03T02:00+08:00', false],
])("hours wrap past midnight in the site's zone: %s", (at, expected) => {
  expect(asked(oil, { hours: [{ from: '20:00', to: '02:00' }] }, at)).toBe(expected);
});

test("a weekday is the site's, not UTC's", () => {
  expect(asked(oil, { weekdays: [1] }, '2026-03-01T17:00Z')).toBe(true);
  expect(asked(oil, { weekdays: [1] }, '2026-03-02T17:00Z')).toBe(false);
});

test.each<[Value, boolean]>([
  [{ choice: 'On' }, true],
  [{ choice: 'Off' }, false],
  [{ unavailable: 'not_running' }, false],
  [{ unavailable: 'cannot_read' }, true],
  [null, true],
])(
  'a check that depends on another is asked for until that one says otherwise: %j',
  (value, expected) => {
    const condition = { answer: { checkId: 'chiller', isOneOf: ['On'] } };
    expect(asked(oil, condition, '2026-03-02T08:00Z', value)).toBe(expected);
    expect(asked(chiller, condition, '2026-03-02T08:00Z', value)).toBe(true);
  },
);

const YES = { choice: 'Yes' };
const NO = { choice: 'No' };
const needs = (checkId: string): Condition => ({ answer: { checkId, isOneOf: ['Yes'] } });

/** The ids of the checks that apply at noon, each being a question with this condition. */
function applying(conditions: Record<string, Condition>, values: Record<string, Value>) {
  const checks = Object.entries(conditions).map(([id, appliesWhen]) => ({
    ...chiller,
    ...{ id, appliesWhen },
  }));
  const section = { id: 'section', title: 'Plant', checks };
  const facts = {
    clock: { time: '12:00', weekday: 1 },
    valueOf: (id: string) => values[id] ?? null,
    placeOf: (id: string) =>
      checks.flatMap((check) => (check.id === id ? { section, check } : []))[0],
  };
  return checks.flatMap((check) => (applies(section, check, facts) ? check.id : [])).join('');
}

test.each<[Record<string, Value>, string]>([
  [{}, 'ABC'],
  [{ A: NO }, 'A'],
  [{ A: NO, B: YES }, 'A'],
  [{ A: YES, B: NO }, 'AB'],
  [{ A: YES, B: YES }, 'ABC'],
])('a check that is ruled out rules out those that depend on it: %j', (values, expected) => {
  expect(applying({ A: {}, B: needs('A'), C: needs('B') }, values)).toBe(expected);
});

test('what depends on a check that is outside its hours waits for it to be answered', () => {
  const conditions = { A: { hours: [{ from: '20:00', to: '21:00' }] }, B: needs('A') };
  expect(applying(conditions, {})).toBe('');
  expect(applying(conditions, { A: YES })).toBe('B');
});

test('checks that depend on each other are all asked until one says otherwise', () => {
  const circle = { A: needs('B'), B: needs('A') };
  expect(applying(circle, {})).toBe('AB');
  expect(applying(circle, { A: NO })).toBe('');
});
