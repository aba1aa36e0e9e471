import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { scheduledRoundId } from '../../../shared/answers/round-ref.ts';
import type { QueryOf } from '../../../shared/api/endpoint.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { putSchedule } from '../../../shared/schedules/api.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import { findRounds } from '../../../shared/windows/api.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const START_MS = Date.parse('2026-06-01T00:00Z');
const at = (day: number, hour = 0) => START_MS + day * DAY_MS + hour * HOUR_MS;
type Query = QueryOf<typeof findRounds>;

/** Each of its schedules opens at midnight and is due at 02:00. */
async function dailyPlant(scheduleIds = [randomUUID()]) {
  server.clock.nowMs = at(0);
  const plant = await server.plant();
  const repeat = { kind: 'daily', time: '00:00' } as const;
  const plan = { name: 'Daily', repeat, dueMinutes: 120, graceMinutes: 0 };
  const body = { basedOn: 0, checklistId: plant.checklist.id, plan, status: 'active' } as const;
  for (const scheduleId of scheduleIds)
    await plant.console.call(putSchedule, { params: { scheduleId }, body });
  const tablet = await plant.enrol();

  function roundOf(day: number) {
    const window = { scheduleId: scheduleIds[0] ?? '', opensAtMs: at(day) };
    return { ...newRound(plant.checklist), id: scheduledRoundId(window), window };
  }
  async function send(atMs: number, requests: object[]) {
    server.clock.nowMs = atMs;
    await tablet.sync(...requests.map((request) => ({ ...request, createdAtMs: atMs })));
  }
  const answers = (round: ReturnType<typeof newRound>, checkIds: string[] = plant.checkIds) => [
    ...checkIds.map((id) => newConfirm(plant.a.id, round, id, { value: { status: 'ok' } })),
    newRequest(plant.a.id, 'sign', { round, finishes: true }),
  ];
  async function pages(query: Query) {
    const all = [];
    for (let before: number | undefined; ; ) {
      const { items, next } = await plant.console.call(findRounds, {
        query: { ...query, ...(before && { before }) },
      });
      all.push(items);
      if (next === null) return all;
      before = next;
    }
  }
  const days = async (query: Query) =>
    (await pages(query)).flat().map(({ atMs }) => Math.floor((atMs - START_MS) / DAY_MS));
  return { ...plant, roundOf, send, answers, pages, days };
}

test('late rounds are found in any week, and in any size of page', async () => {
  const { roundOf, send, answers, days } = await dailyPlant();
  const late = [0, 1, 2, 3, 4, 13, 14, 15, 27, 28, 40, 41, 44];
  for (const day of late) await send(at(day, 3), answers(roundOf(day)));
  await send(at(45, 1), answers(roundOf(45)));
  for (const limit of [1, 4, 50])
    expect(await days({ state: 'late', limit })).toEqual(late.toReversed());
  expect(await days({ state: 'late', fromMs: at(4), toMs: at(15) })).toEqual([14, 13, 4]);
  expect(await days({ state: 'missed', limit: 7 })).toHaveLength(45 - late.length);
});

test('each filter picks its rounds from among windows and unscheduled rounds', async () => {
  const plant = await dailyPlant();
  const { roundOf, send, answers, days, pages, a, b, checkIds, checklist } = plant;
  const [first, ...rest] = checkIds;
  const fail = { value: { status: 'fail' } } as const;
  await send(at(0, 1), answers(roundOf(0)));
  await send(at(1, 3), answers(roundOf(1), rest));
  await send(at(2, 1), [
    newConfirm(a.id, roundOf(2), rest[0], fail),
    { ...newConfirm(b.id, roundOf(2), first, { value: { status: 'ok' } }), unverified: true },
    ...answers(roundOf(2), rest.slice(1)),
  ]);
  await send(at(3, 5), answers(newRound(checklist), rest));
  const requests = [
    newRequest(null, 'review', { round: roundOf(0), throughSeq: 1_000_000 }),
    newRequest(null, 'review', { round: roundOf(1), throughSeq: 0 }),
  ];
  await plant.console.call(submitRequests, { body: { requests, sentAtMs: at(3, 5) } });
  server.clock.nowMs = at(4, 1);

  const states = (await pages({})).flat().map(({ state }) => state);
  expect(states).toEqual(['due', 'incomplete', 'missed', 'done', 'incomplete', 'done']);
  expect(await days({ state: 'incomplete' })).toEqual([3, 1]);
  expect(await days({ state: 'late' })).toEqual([]);
  expect(await days({ state: 'upcoming', toMs: at(7) })).toEqual([6, 5]);
  expect(await days({ abnormal: 'yes' })).toEqual([2]);
  expect(await days({ unverified: 'yes' })).toEqual([2]);
  expect(await days({ operatorId: b.id })).toEqual([2]);
  expect(await days({ operatorId: a.id, review: 'unreviewed' })).toEqual([3, 2]);
  expect(await days({ review: 'signed_off' })).toEqual([0]);
  expect(await days({ review: 'amended' })).toEqual([1]);
  expect(await days({ checklistId: randomUUID() })).toEqual([]);
});

test('windows that open together share a page, so none is lost between two', async () => {
  const { pages } = await dailyPlant([randomUUID(), randomUUID(), randomUUID()]);
  server.clock.nowMs = at(2, 1);
  expect((await pages({ limit: 2 })).map((page) => page.length)).toEqual([3, 3, 3]);
});
