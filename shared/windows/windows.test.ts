import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scheduledRoundId } from '../answers/round-ref.ts';
import type { Round } from '../rounds/round.ts';
import { occurrencesBetween } from '../schedules/recurrence.ts';
import {
  HOUR_STEPS,
  type Plan,
  type Repeat,
  revisionsAfter,
  type ScheduleChange,
} from '../schedules/schedule.ts';
import type { Flag } from '../sync/stamp.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, wallClock } from '../time.ts';
import { standingOf } from './window.ts';
import { viewWindows, windowsOf } from './windows.ts';

const at = Date.parse;
const ID = '11111111-2222-4333-8444-555555555555';
const planOf = (repeat: Repeat): Plan => ({ name: 'Plan', repeat, graceMinutes: 60 });
const scheduleOf = (...edits: ScheduleChange[]) => ({
  id: ID,
  checklistId: ID,
  revisions: revisionsAfter(edits),
});
const start = (atMs: number, repeat: Repeat, timeZone = 'UTC'): ScheduleChange => ({
  atMs,
  plan: planOf(repeat),
  status: 'active',
  timeZone,
});

/** Each window as its opening in UTC and its length in hours. */
function spans(repeat: Repeat, zone: string, from: string, to: string) {
  return occurrencesBetween(planOf(repeat), zone, at(from), at(to)).map(
    ({ opensAtMs, closesAtMs }) =>
      `${new Date(opensAtMs).toISOString().slice(5, 16)} ${(closesAtMs - opensAtMs) / HOUR_MS}`,
  );
}

function stamp(atMs: number, receivedAtMs = atMs, flags?: Flag[]) {
  return { requestId: ID, seq: 1, by: { id: ID, name: 'A' }, atMs, receivedAtMs, flags };
}

function roundAt(opensAtMs: number, more: Partial<Round> = {}): Round {
  const window = { scheduleId: ID, opensAtMs };
  const id = scheduledRoundId(window);
  return {
    id,
    checklistId: ID,
    checklistVersions: [1],
    window,
    started: stamp(opensAtMs),
    ...more,
  };
}

describe('recurrence', () => {
  const night: Repeat = { kind: 'shifts', shifts: [{ name: 'Night', from: '22:00', to: '06:00' }] };
  const hourly: Repeat = { kind: 'hours', everyHours: 1, time: '00:30' };

  test('a night shift is an hour shorter in spring and longer in autumn', () => {
    const zone = 'America/New_York';
    expect(spans(night, zone, '2026-03-08T05:00Z', '2026-03-08T12:00Z')).toEqual(['03-08T03:00 7']);
    expect(spans(night, zone, '2026-11-01T05:00Z', '2026-11-01T12:00Z')).toEqual(['11-01T02:00 9']);
  });

  test('a skipped time and a repeated time each open one window', () => {
    const zone = 'America/New_York';
    expect(spans(hourly, zone, '2026-03-08T06:30Z', '2026-03-08T08:30Z')).toEqual([
      '03-08T06:30 1',
      '03-08T07:30 1',
    ]);
    expect(spans(hourly, zone, '2026-11-01T05:30Z', '2026-11-01T08:30Z')).toEqual([
      '11-01T05:30 2',
      '11-01T07:30 1',
    ]);
  });

  test('a day with no midnight, and a change of half an hour', () => {
    const daily: Repeat = { kind: 'daily', time: '00:00' };
    expect(spans(daily, 'America/Santiago', '2026-09-06T00:00Z', '2026-09-07T00:00Z')).toEqual([
      '09-05T04:00 24',
      '09-06T04:00 23',
    ]);
    expect(spans(daily, 'Australia/Lord_Howe', '2026-10-04T00:00Z', '2026-10-04T01:00Z')).toEqual([
      '10-03T13:30 23.5',
    ]);
  });

  test("the 31st is each month's last day", () => {
    const monthly: Repeat = { kind: 'monthly', day: 31, time: '08:00' };
    expect(spans(monthly, 'Asia/Kathmandu', '2028-02-01T00:00Z', '2028-05-01T00:00Z')).toEqual([
      '01-31T02:15 696',
      '02-29T02:15 744',
      '03-31T02:15 720',
      '04-30T02:15 744',
    ]);
  });

  test("Friday's window does not run over a weekend that is left out; a weekly one does", () => {
    const week = ['UTC', '2026-06-05T09:00Z', '2026-06-08T09:00Z'] as const;
    expect(spans({ kind: 'daily', time: '08:00', weekdays: [1, 5] }, ...week)).toEqual([
      '06-05T08:00 24',
      '06-08T08:00 24',
    ]);
    expect(spans({ kind: 'weekly', time: '08:00', weekdays: [1, 5] }, ...week)).toEqual([
      '06-05T08:00 72',
      '06-08T08:00 96',
    ]);
  });
});

describe('in awkward zones, around their changes of the clocks', () => {
  const CHANGES = [
    ['Australia/Lord_Howe', '2026-04-04T15:00Z'],
    ['Australia/Lord_Howe', '2026-10-03T15:30Z'],
    ['America/Santiago', '2026-04-05T03:00Z'],
    ['America/Santiago', '2026-09-06T04:00Z'],
    ['America/New_York', '2026-03-08T07:00Z'],
    ['America/New_York', '2026-11-01T06:00Z'],
    ['Asia/Kathmandu', '2026-12-31T18:15Z'],
  ] as const;
  const change = fc.constantFrom(...CHANGES);
  const time = fc
    .tuple(fc.constantFrom('00', '01', '02', '03', '14', '23'), fc.constantFrom('00', '15', '30'))
    .map((parts) => parts.join(':'));
  const kind = <Kind extends string>(name: Kind) => fc.constant(name);
  const gapless: fc.Arbitrary<Repeat> = fc.oneof(
    fc.record({ kind: kind('hours'), everyHours: fc.constantFrom(...HOUR_STEPS), time }),
    fc.record({ kind: kind('times'), times: fc.array(time, { minLength: 1, maxLength: 4 }) }),
    fc.record({ kind: kind('daily'), time }),
    fc.record({ kind: kind('weekly'), time, weekdays: fc.subarray([1, 6, 7], { minLength: 1 }) }),
    fc.record({ kind: kind('monthly'), time, day: fc.constantFrom(1, 4, 5, 6, 8, 31) }),
  );
  const shift = fc.record({ name: kind('Shift'), from: time, to: time });
  const shifts = fc.uniqueArray(shift, { minLength: 1, maxLength: 3, selector: (s) => s.from });
  const repeat = fc.oneof(gapless, fc.record({ kind: kind('shifts'), shifts }));
  const offsetMs = fc.integer({ min: -96, max: 96 }).map((n) => n * 15 * MINUTE_MS);
  const RUNS = { seed: 20260308, numRuns: 60 };

  test('windows follow each other with no gap, wherever the period is cut', () => {
    fc.assert(
      fc.property(change, gapless, offsetMs, ([zone, when], repeat, cutMs) => {
        const between = (a: number, b: number) =>
          occurrencesBetween(planOf(repeat), zone, at(when) + a, at(when) + b);
        const all = between(-2 * DAY_MS, 2 * DAY_MS);
        expect(all[0]?.opensAtMs).toBeLessThanOrEqual(at(when) - 2 * DAY_MS);
        expect(all.at(-1)?.closesAtMs).toBeGreaterThanOrEqual(at(when) + 2 * DAY_MS);
        expect(all.slice(1).map((w) => w.opensAtMs)).toEqual(
          all.slice(0, -1).map((w) => w.closesAtMs),
        );
        expect(all.filter((w) => w.closesAtMs <= w.opensAtMs)).toEqual([]);
        const after = between(cutMs, 2 * DAY_MS).filter((w) => w.opensAtMs >= at(when) + cutMs);
        expect([...between(-2 * DAY_MS, cutMs), ...after]).toEqual(all);
      }),
      RUNS,
    );
  });

  test('a daily window opens at its time by the wall clock, or just after the clocks skip it', () => {
    fc.assert(
      fc.property(change, time, ([zone, when], time) => {
        const plan = planOf({ kind: 'daily', time });
        for (const { opensAtMs } of occurrencesBetween(
          plan,
          zone,
          at(when) - DAY_MS,
          at(when) + DAY_MS,
        )) {
          const moved = opensAtMs >= at(when) && opensAtMs < at(when) + HOUR_MS;
          if (!moved) expect(wallClock(opensAtMs, zone).time).toBe(time);
        }
      }),
      RUNS,
    );
  });

  test('S8: no change alters a window that has opened, or hides work done without hearing of it', () => {
    const edit: fc.Arbitrary<Omit<ScheduleChange, 'atMs'>> = fc.oneof(
      fc.record({ plan: repeat.map(planOf), status: fc.constantFrom('active', 'paused', 'ended') }),
      fc.record({ timeZone: change.map(([zone]) => zone) }),
      fc.record({ retired: fc.boolean() }),
    );
    const edits = fc.array(fc.tuple(offsetMs, edit), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(change, repeat, edits, ([zone, when], repeat, later) => {
        const [fromMs, toMs] = [at(when) - 2 * DAY_MS, at(when) + 2 * DAY_MS];
        const history = [
          start(fromMs, repeat, zone),
          ...later
            .sort(([a], [b]) => a - b)
            .map(([ms, edit]) => ({ ...edit, atMs: at(when) + ms })),
        ];
        const schedule = scheduleOf(...history);
        const before = windowsOf(scheduleOf(...history.slice(0, -1)), fromMs, toMs);
        const after = windowsOf(schedule, fromMs, toMs);
        const changedAtMs = history.at(-1)?.atMs ?? 0;
        expect(after).toEqual(
          expect.arrayContaining(before.filter((w) => w.opensAtMs <= changedAtMs)),
        );
        const closed = (w: { closesAtMs: number }) => w.closesAtMs <= changedAtMs;
        expect(after.filter(closed)).toEqual(before.filter(closed));
        expect(new Set(after.map((w) => w.roundId)).size).toBe(after.length);

        const rounds = new Map(before.map((w) => [w.roundId, roundAt(w.opensAtMs)]));
        const facts = {
          schedules: [schedule],
          rounds,
          titleOf: () => '',
          assess: () => undefined,
        };
        const shown = viewWindows(facts, fromMs, toMs, toMs).flatMap((w) => w.round?.id ?? []);
        expect(shown).toEqual([...rounds.keys()]);
      }),
      RUNS,
    );
  });
});

test('a window that was open when its schedule started can be walked, and is never missed', () => {
  const startMs = at('2026-06-01T10:00Z');
  const schedules = [scheduleOf(start(startMs, { kind: 'daily', time: '08:00' }))];
  const facts = { schedules, rounds: new Map(), titleOf: () => '', contentsOf: () => undefined };
  const states = (nowMs: number) =>
    viewWindows(facts, startMs - DAY_MS, startMs + DAY_MS, nowMs).map((w) => w.state);
  expect(states(startMs)).toEqual(['due', 'upcoming']);
  expect(states(startMs + 3 * DAY_MS)).toEqual(['missed']);
});

describe("a window's state", () => {
  const window = { opensAtMs: 100, dueAtMs: 200, closesAtMs: 300, missedAtMs: 400 };
  const finished = (...args: Parameters<typeof stamp>) =>
    roundAt(100, { finished: stamp(...args) });
  const skipped = { ...stamp(150), reason: 'Flooded' };

  test.each([
    [undefined, 99, { state: 'upcoming' }],
    [undefined, 100, { state: 'due', overdue: false }],
    [undefined, 201, { state: 'due', overdue: true }],
    [undefined, 300, { state: 'no_record' }],
    [undefined, 400, { state: 'missed' }],
    [roundAt(100), 299, { state: 'in_progress', overdue: true }],
    [roundAt(100), 300, { state: 'incomplete' }],
    [roundAt(100, { skipped }), 500, { state: 'skipped', reason: 'Flooded' }],
    [roundAt(100, { skipped, finished: stamp(160) }), 500, { state: 'done' }],
    [finished(200, 900), 900, { state: 'done', receiptDelayMs: 700, clockDoubt: false }],
    [finished(201), 900, { state: 'late', finishedAtMs: 201 }],
    [finished(150, 900, ['clock']), 900, { state: 'done', clockDoubt: true }],
    [finished(0, 250, ['clock']), 900, { state: 'late', finishedAtMs: 250, clockDoubt: true }],
    [finished(9999, 150, ['clock']), 900, { state: 'done', finishedAtMs: 150, clockDoubt: true }],
  ])('case %#, S9: at $1 it is $2.state', (round, nowMs, standing) => {
    expect(standingOf(window, round, nowMs)).toMatchObject(standing);
  });

  test('a round finished with checks unanswered is incomplete', () => {
    expect(standingOf(window, finished(150), 160, true).state).toBe('incomplete');
  });
});
