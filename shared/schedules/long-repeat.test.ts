import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { DAY_MS, wallClock, wallDate } from '../time.ts';
import { comingWindow, latestLongWindow } from '../windows/outlook.ts';
import { nextWindows, windowsOf } from '../windows/windows.ts';
import { occurrencesBetween } from './recurrence.ts';
import { type LongRepeat, type Plan, revisionsAfter, WEEKS_OF_MONTH } from './schedule.ts';

const at = Date.parse;
const QUARTERLY: LongRepeat = { kind: 'months', every: 3, start: '2027-01-01', time: '00:00' };
const planOf = (repeat: Partial<LongRepeat>, more: Partial<Plan> = {}): Plan => ({
  ...{ name: 'Test', graceMinutes: 0, ...more },
  repeat: { ...QUARTERLY, ...repeat } as LongRepeat,
});
const scheduleOf = (timeZone: string, ...saves: [string, Plan][]) => ({
  ...{ id: '11111111-2222-4333-8444-555555555555', checklistId: '' },
  revisions: revisionsAfter(
    saves.map(([when, plan]) => ({ atMs: at(when), plan, status: 'active', timeZone })),
  ),
});
const first = (plan: Plan, count: number, zone = 'UTC') =>
  nextWindows(scheduleOf(zone, ['2020-01-01', plan]), at('2020-01-01'), count);
const day = (atMs: number) => wallDate(atMs, 'UTC');

test.each<[string, Partial<LongRepeat>, string]>([
  ['90 days', { kind: 'days', every: 90 }, '2027-01-01 2027-04-01 2027-06-30'],
  ['a fortnight', { kind: 'weeks', every: 2, start: '2027-12-21' }, '2027-12-21 2028-01-04'],
  ['the 31st', { every: 1, start: '2027-12-31' }, '2027-12-31 2028-01-31 2028-02-29 2028-03-31'],
  ['the last day', { start: '2027-02-01', on: { day: 31 } }, '2027-02-28 2027-05-31 2027-08-31'],
  ['first Tuesday', { every: 1, on: { week: 1, weekday: 2 } }, '2027-01-05 2027-02-02 2027-03-02'],
  ['last Friday', { on: { week: -1, weekday: 5 } }, '2027-01-29 2027-04-30 2027-07-30'],
  [
    '29 February',
    { kind: 'years', every: 2, start: '2028-02-29' },
    '2028-02-29 2030-02-28 2032-02-29',
  ],
  [
    'a start years away',
    { kind: 'years', every: 10, start: '2061-06-01' },
    '2061-06-01 2071-06-01',
  ],
])('%s', (_, repeat, days) => {
  const windows = first(planOf(repeat), days.split(' ').length);
  expect(windows.map(({ opensAtMs }) => day(opensAtMs)).join(' ')).toBe(days);
});

test('days and months go by the wall clock, and a skipped time moves on with the clocks', () => {
  const zone = 'America/New_York';
  const wall = (atMs = 0) => `${wallDate(atMs, zone)} ${wallClock(atMs, zone).time}`;
  const [march] = first(
    planOf({ start: '2027-03-01' }, { dueMinutes: 20 * 1440, openMonths: 1 }),
    1,
    zone,
  );
  expect([march?.dueAtMs, march?.closesAtMs].map(wall)).toEqual([
    '2027-03-21 00:00',
    '2027-04-01 00:00',
  ]);
  const [gap] = first(planOf({ start: '2027-03-14', time: '02:30' }), 1, zone);
  expect([gap?.opensAtMs, gap?.closesAtMs].map(wall)).toEqual([
    '2027-03-14 03:30',
    '2027-06-14 02:30',
  ]);
});

test('a five-yearly window closes after a year, and is the latest until the next opens', () => {
  const schedule = scheduleOf('UTC', ['2026-06-01', planOf({ kind: 'years', every: 5 })]);
  expect(latestLongWindow(schedule, at('2031-12-31'))?.closesAtMs).toBe(at('2028-01-01'));
  expect(comingWindow(schedule, at('2031-12-17T23:59Z'))).toBeUndefined();
  expect(comingWindow(schedule, at('2031-12-18'))?.opensAtMs).toBe(at('2032-01-01'));
});

test('an edit never doubles an open window, and a start that is put right opens one', () => {
  const open = (...saves: [string, Plan][]) =>
    windowsOf(scheduleOf('UTC', ...saves), at('2027-01-20'), at('2027-01-21')).map(
      ({ opensAtMs, optional, crew }) => [day(opensAtMs), optional, crew],
    );
  const crewed = planOf({}, { crew: 'Boilers' });
  expect(open(['2026-12-01', planOf({})], ['2027-01-10', crewed])).toEqual([
    ['2027-01-01', undefined, 'Boilers'],
  ]);
  const wrong = planOf({ start: '2028-01-01' });
  expect(open(['2027-01-09', wrong], ['2027-01-10', planOf({})], ['2027-01-11', crewed])).toEqual([
    ['2027-01-01', undefined, 'Boilers'],
  ]);
});

test('a window that is open as its schedule begins is in view, and is owed if a week is left', () => {
  const latest = (began: string) =>
    latestLongWindow(scheduleOf('UTC', [began, planOf({}, { openMonths: 1 })]), at('2027-01-30'));
  expect(latest('2027-01-25')).toMatchObject({ opensAtMs: at('2027-01-01') });
  expect([latest('2027-01-25')?.optional, latest('2027-01-26')?.optional]).toEqual([
    undefined,
    true,
  ]);
});

test('any period has the openings that a walk through the calendar finds', () => {
  const on = fc.oneof(
    fc.record({ day: fc.integer({ min: 1, max: 31 }) }),
    fc.record({
      week: fc.constantFrom(...WEEKS_OF_MONTH),
      weekday: fc.integer({ min: 1, max: 7 }),
    }),
  );
  const zones = fc.constantFrom(
    'UTC',
    'America/Santiago',
    'Australia/Lord_Howe',
    'Pacific/Kiritimati',
  );
  const property = fc.property(
    fc.integer({ min: 1, max: 14 }),
    on,
    zones,
    fc.nat(700),
    (every, on, zone, days) => {
      const fromMs = at('2026-10-01') + days * DAY_MS;
      const toMs = fromMs + 200 * DAY_MS;
      const expected: number[] = [];
      for (let atMs = fromMs - DAY_MS; atMs <= toMs + DAY_MS; atMs += DAY_MS) {
        const date = new Date(atMs);
        const months = 12 * (date.getUTCFullYear() - 2027) + date.getUTCMonth();
        const endsWithin = (count: number) =>
          new Date(atMs + count * DAY_MS).getUTCMonth() !== date.getUTCMonth();
        const fits =
          'day' in on
            ? date.getUTCDate() === on.day || (date.getUTCDate() < on.day && endsWithin(1))
            : date.getUTCDay() === on.weekday % 7 &&
              (on.week < 0 ? endsWithin(7) : Math.ceil(date.getUTCDate() / 7) === on.week);
        if (fits && months >= 0 && months % every === 0)
          expected.push(Temporal.PlainDate.from(day(atMs)).toZonedDateTime(zone).epochMilliseconds);
      }
      const found = occurrencesBetween(planOf({ every, on }), zone, fromMs, toMs);
      expect(found.map(({ opensAtMs }) => opensAtMs).filter((atMs) => atMs >= fromMs)).toEqual(
        expected.filter((atMs) => fromMs <= atMs && atMs < toMs),
      );
      if (every <= 11 && fromMs > at('2027-02-02'))
        expect(found[0]?.opensAtMs).toBeLessThanOrEqual(fromMs);
    },
  );
  fc.assert(property, { seed: 16, numRuns: 200 });
});
