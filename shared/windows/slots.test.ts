import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applies } from '../checklists/applies.ts';
import type { Check, Condition } from '../checklists/checklist.ts';
import { atTimes } from '../import/cells/times.ts';
import type { Plan, Repeat } from '../schedules/schedule.ts';
import { DAY_MS, MINUTE_MS, wallClock } from '../time.ts';
import { unreachedChecks } from './reach.ts';
import { termsOf, withSlots } from './slots.ts';
import { windowsOf } from './windows.ts';

const MONDAY_MS = Date.parse('2026-06-01T00:00Z');
const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const WORKDAYS = [1, 2, 3, 4, 5];
const shift = (from: string, to: string) => ({ name: from, from, to });
const THREE_SHIFTS: Repeat = {
  kind: 'shifts',
  shifts: [shift('06:00', '14:00'), shift('14:00', '22:00'), shift('22:00', '06:00')],
};
const plan = (repeat: Repeat, openMinutes?: number): Plan => ({
  ...{ name: 'Plan', graceMinutes: 0 },
  ...{ repeat, openMinutes },
});
const times = (...all: string[]) => plan({ kind: 'times', times: all });
const hours = (from: string, to: string): Condition => ({ hours: [{ from, to }] });
const status = (id: string, appliesWhen?: Condition): Check => ({
  ...{ id, label: id, kind: 'status' },
  appliesWhen,
});

function schedulesOf(plans: Plan[], timeZone = 'UTC') {
  return plans.map((each, index) => ({
    ...{ id: `${index}`, checklistId: 'list' },
    revisions: [{ ...each, timeZone, fromMs: 0 }],
  }));
}

/** The windows that ask the check, of those that open in these days, each as a tablet works it out. */
function askedIn(when: Condition, plans: Plan[], days = 1, fromMs = MONDAY_MS, zone = 'UTC') {
  const schedules = schedulesOf(plans, zone);
  const check = status('check', when);
  return schedules
    .flatMap((schedule) => windowsOf(schedule, fromMs, fromMs + days * DAY_MS))
    .filter(({ opensAtMs }) => opensAtMs >= fromMs)
    .flatMap((window) => {
      const { slot, timeZone } = termsOf(window, schedules, 'Asia/Tokyo');
      const clock = wallClock(window.opensAtMs, timeZone);
      const facts = { clock, slot, valueOf: () => null };
      if (!applies({ id: '', title: '', checks: [check] }, check, facts)) return [];
      return days > 1 ? `${DAYS[clock.weekday - 1]} ${clock.time}` : clock.time;
    });
}

test.each<[string, Condition, Plan[], string[]]>([
  ['20:00 under shifts', atTimes(['20:00']), [plan(THREE_SHIFTS)], ['14:00']],
  ['02:00 under shifts', atTimes(['02:00']), [plan(THREE_SHIFTS)], ['22:00']],
  ['a time at which a shift begins', atTimes(['22:00']), [plan(THREE_SHIFTS)], ['22:00']],
  ['a time across midnight', atTimes(['23:30']), [plan(THREE_SHIFTS)], ['22:00']],
  ['two times', atTimes(['02:00', '20:00']), [plan(THREE_SHIFTS)], ['14:00', '22:00']],
  ['hours around an opening', hours('19:30', '20:30'), [times('16:00', '20:00')], ['20:00']],
  ['two openings in its hour', atTimes(['20:00']), [times('20:00', '20:30')], ['20:00']],
  ['a time for each', atTimes(['20:00', '20:30']), [times('20:00', '20:30')], ['20:00', '20:30']],
  ['daytime', hours('08:00', '20:00'), [times('04:00', '12:00', '16:00')], ['12:00', '16:00']],
  ['two schedules', atTimes(['20:00']), [times('08:00'), times('18:00')], ['18:00']],
  ['a window that has closed', atTimes(['20:00']), [plan(THREE_SHIFTS, 360)], []],
  ['the last minutes of a window', atTimes(['19:59']), [plan(THREE_SHIFTS, 360)], ['14:00']],
])('the windows of a day that ask a timed check: %s', (_, when, plans, expected) => {
  expect(askedIn(when, plans)).toEqual(expected);
});

test.each<[string, Condition, Repeat, string[]]>([
  ['Mondays', { weekdays: [1] }, THREE_SHIFTS, ['Mon 06:00', 'Mon 14:00', 'Mon 22:00']],
  ['Mondays at 02:00', { ...atTimes(['02:00']), weekdays: [1] }, THREE_SHIFTS, ['Sun 22:00']],
  ['Mondays at 23:30', { ...atTimes(['23:30']), weekdays: [1] }, THREE_SHIFTS, ['Mon 22:00']],
  ['Fridays', { weekdays: [5] }, { kind: 'weekly', time: '09:00', weekdays: [2] }, ['Tue 09:00']],
  ['Saturdays', { weekdays: [6] }, { kind: 'daily', time: '08:00', weekdays: WORKDAYS }, []],
  ['20:00', atTimes(['20:00']), { kind: 'monthly', time: '09:00', day: 3 }, ['Wed 09:00']],
])('the windows of a week that ask a timed check: %s', (_, when, repeat, expected) => {
  expect(askedIn(when, [plan(repeat)], 7)).toEqual(expected);
});

test.each([
  ['skip', '2026-03-07T17:00Z', '02:00'],
  ['skip', '2026-03-07T17:00Z', '05:00'],
  ['repeat', '2026-10-31T16:00Z', '01:00'],
  ['repeat', '2026-10-31T16:00Z', '06:00'],
])('on a night when the clocks %s an hour (%s), %s is asked once', (_, noon, time) => {
  const twoHourly = plan({ kind: 'hours', everyHours: 2, time: '00:00' });
  for (const each of [plan(THREE_SHIFTS), twoHourly]) {
    expect(askedIn(atTimes([time]), [each], 1, Date.parse(noon), 'America/New_York')).toHaveLength(
      1,
    );
  }
});

test('under any plans a time is asked once a day or, if no window reaches it, is named', () => {
  const time = fc
    .integer({ min: 0, max: 95 })
    .map((quarters) => wallClock(quarters * 15 * MINUTE_MS, 'UTC').time);
  const openings = fc.uniqueArray(time, { minLength: 1, maxLength: 12 });
  const openMinutes = fc.option(fc.integer({ min: 1, max: 600 }), { nil: undefined });
  fc.assert(
    fc.property(time, openings, openMinutes, (at, all, minutes) => {
      const plans = [plan({ kind: 'times', times: all }, minutes)];
      const schedules = schedulesOf(plans);
      const check = status('check', atTimes([at]));
      const section = { id: '', title: '', checks: [check] };
      const atMs = Date.parse(`2026-06-01T${at}Z`);
      const windowsFrom = (fromMs: number, toMs: number) =>
        schedules.flatMap((schedule) => windowsOf(schedule, fromMs, toMs));
      const near = windowsFrom(atMs, atMs + 60 * MINUTE_MS);
      const holder = near.find(({ opensAtMs }) => opensAtMs >= atMs) ?? near[0];

      const day = windowsFrom(MONDAY_MS, MONDAY_MS + DAY_MS);
      const asking = withSlots(day, schedules)
        .map(({ opensAtMs, slot }) => ({ opensAtMs, slot, clock: wallClock(opensAtMs, 'UTC') }))
        .filter(({ opensAtMs }) => opensAtMs >= MONDAY_MS)
        .filter((facts) => applies(section, check, { ...facts, valueOf: () => null }));
      expect(asking.map(({ clock }) => clock)).toMatchObject(
        holder ? [{ time: wallClock(holder.opensAtMs, 'UTC').time }] : [],
      );
      expect(unreachedChecks({ sections: [section] }, plans)).toHaveLength(holder ? 0 : 1);
    }),
    { numRuns: 60 },
  );
});

test('checks that no window reaches are named, with those that depend on them', () => {
  const checks = [
    status('any time'),
    status('20:00', atTimes(['20:00'])),
    status('02:00', atTimes(['02:00'])),
    status('after 02:00', { answer: { checkId: '02:00', isOneOf: ['fail'] } }),
    status('Sundays', { weekdays: [7] }),
  ];
  const unreached = (...plans: Plan[]) =>
    unreachedChecks({ sections: [{ id: '', title: '', checks }] }, plans).map(({ id }) => id);
  const days = plan({ kind: 'shifts', shifts: [shift('06:00', '22:00')], weekdays: WORKDAYS });
  expect(unreached(days)).toEqual(['02:00', 'after 02:00', 'Sundays']);
  expect(unreached(days, plan({ kind: 'monthly', time: '02:00', day: 31 }, 60))).toEqual([]);
  expect(unreached(plan(THREE_SHIFTS))).toEqual([]);
  expect(unreached()).toEqual([]);
});
