import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { scheduledRoundId } from '../../../shared/answers/round-ref.ts';
import { exportAnswers, getCompliance } from '../../../shared/records/api.ts';
import { putSchedule } from '../../../shared/schedules/api.ts';
import type { Plan } from '../../../shared/schedules/schedule.ts';
import { DAY_MS, wallDate } from '../../../shared/time.ts';
import { getTrend } from '../../../shared/trends/api.ts';
import {
  getCalendar,
  listComingWindows,
  listUnreachedChecks,
} from '../../../shared/windows/api.ts';
import { readEvents } from '../../core/log/read-events.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { logMissedRounds } from './missed.ts';

const server = await testServer();
const at = Date.parse;
const day = (atMs: number) => wallDate(atMs, 'UTC');
const YEARLY: Plan = {
  name: 'Yearly',
  repeat: { kind: 'years', every: 1, start: '2026-01-01', time: '00:00' },
  dueMonths: 3,
  openMonths: 4,
  graceMinutes: 0,
  noticeDays: 20,
};

async function plantWith(plan: Plan, appliesWhen?: { weekdays: number[] }) {
  server.clock.nowMs = at('2025-12-01');
  const plant = await server.plant();
  const { console, site } = plant;
  const [scheduleId, checkId] = [randomUUID(), randomUUID()];
  const checks = [{ id: checkId, kind: 'reading' as const, label: 'Lifts at', appliesWhen }];
  const checklist = await plant.publish({
    title: 'Safety valve',
    sections: [{ id: randomUUID(), title: 'Boiler', checks }],
  });
  const body = { basedOn: 0, checklistId: checklist.id, status: 'active', plan } as const;
  await console.call(putSchedule, { params: { scheduleId }, body });
  const tablet = await plant.enrol();
  return {
    ...{ console, params: { checklistId: checklist.id, checkId } },
    async goTo(date: string) {
      while (server.clock.nowMs < at(date)) {
        server.clock.nowMs = Math.min(at(date), (server.clock.nowMs ?? 0) + 5 * DAY_MS);
        await writeSite(server.deps, site.id, SYSTEM, logMissedRounds);
      }
    },
    async walk() {
      const window = { scheduleId, opensAtMs: at('2026-01-01') };
      const round = { ...newRound(checklist), id: scheduledRoundId(window), window };
      const requests = [
        newConfirm(plant.a.id, round, checkId, { value: { reading: 10.3 } }),
        newRequest(plant.a.id, 'sign', { round, finishes: true }),
      ];
      await tablet.sync(...requests.map((each) => ({ ...each, createdAtMs: server.clock.nowMs })));
    },
    coming: async () =>
      (await console.call(listComingWindows)).map((each) => `${day(each.opensAtMs)} ${each.state}`),
    alerts: async () =>
      (await readEvents(server.deps.db, site.id, ['round.reminder', 'round.missed'])).map(
        ({ data }) => ('reminder' in data ? data.reminder : 'missed'),
      ),
    tally: async (from: string, to: string) =>
      (await console.call(getCompliance, { query: { from, to } })).total,
  };
}

test('a yearly test is announced, chased and missed, and stays in view until the next', async () => {
  const { goTo, coming, alerts, tally } = await plantWith(YEARLY);
  await goTo('2025-12-11');
  expect([await coming(), await alerts()]).toEqual([[], []]);
  await goTo('2025-12-12');
  expect([await coming(), await alerts()]).toEqual([['2026-01-01 upcoming'], ['coming']]);
  await goTo('2026-03-24');
  expect([await coming(), await alerts()]).toEqual([['2026-01-01 due'], ['coming']]);
  expect(await tally('2026-03-01', '2026-03-31')).toMatchObject({ pending: 1 });
  await goTo('2026-05-02');
  expect(await alerts()).toEqual(['coming', 'due_soon', 'overdue', 'missed']);
  expect(await tally('2026-01-01', '2026-02-28')).toMatchObject({ due: 0, pending: 0 });
  expect(await tally('2026-03-01', '2026-03-31')).toMatchObject({ missed: 1 });
  expect(await tally('2026-01-01', '2026-12-31')).toMatchObject({ due: 1 });
  server.clock.nowMs = at('2026-12-20');
  expect(await coming()).toEqual(['2026-01-01 missed', '2027-01-01 upcoming']);
});

test('a test that is walked in its third month is in the records of that month, and of no other', async () => {
  const { console, params, goTo, walk, coming, alerts, tally } = await plantWith(YEARLY);
  await goTo('2026-03-20T10:00Z');
  await walk();
  await goTo('2026-05-02');
  expect([await coming(), await alerts()]).toEqual([[], ['coming']]);

  const query = { fromMs: at('2026-03-15'), toMs: at('2026-03-22') };
  expect(await console.call(getCalendar, { query })).toMatchObject({
    ...{ windows: [], unscheduled: [] },
    stillOpen: [{ state: 'done', finishedAtMs: at('2026-03-20T10:00Z') }],
  });
  expect((await console.call(getTrend, { params, query })).points).toMatchObject([
    { reading: 10.3 },
  ]);
  const csv = async (query = {}) => (await console.call(exportAnswers, { query })).text();
  for (const period of [{ from: '2026-03-20', to: '2026-03-20' }, {}])
    expect((await csv(period)).match(/2026-03-20 10:00:00.*Safety valve/g)).toHaveLength(1);
  expect(await csv({ from: '2026-01-01', to: '2026-03-19' })).not.toContain('Safety valve');
  expect(await tally('2026-03-20', '2026-03-20')).toMatchObject({ due: 1, done: 1 });
  expect(await tally('2026-01-01', '2026-03-19')).toMatchObject({ due: 0, pending: 0 });
});

test('a check for Fridays is never asked by a short window on a first Tuesday', async () => {
  const on = { week: 1, weekday: 2 } as const;
  const repeat = { kind: 'months', every: 1, start: '2026-01-01', time: '08:00', on } as const;
  const plan = { name: 'First Tuesday', repeat, graceMinutes: 0, openMinutes: 480 };
  for (const [weekday, count] of [
    [2, 0],
    [5, 1],
  ] as const) {
    const { console } = await plantWith(plan, { weekdays: [weekday] });
    expect(await console.call(listUnreachedChecks)).toHaveLength(count);
  }
});

test.each<[Partial<Plan>, string]>([
  [
    { repeat: { kind: 'daily', time: '00:00' } },
    'plan.dueMonths: is only for a repeat with a start',
  ],
  [{ repeat: { kind: 'years', every: 1, start: '2027-02-29', time: '00:00' } }, 'is not a date'],
  [{ crew: 'A, B' }, 'is one name'],
])('%j is refused', async (change, message) => {
  await expect(plantWith({ ...YEARLY, ...change })).rejects.toThrow(message);
});
