import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import type { Value } from '../../../shared/checklists/value.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { getTrend } from '../../../shared/trends/api.ts';
import { bandsOf } from '../../../shared/trends/bands.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const day = (days: number) => Date.parse('2026-06-01T00:00Z') + days * DAY_MS;

test("a trend has the period's readings, each judged by its own version's limits", async () => {
  server.clock.nowMs = day(0);
  const { publish, enrol, console, a } = await server.plant();
  const [checklistId, sectionId, checkId] = [randomUUID(), randomUUID(), randomUUID()];
  function publishMax(max: number, basedOn: number) {
    const checks = [
      { id: checkId, kind: 'reading', label: 'Oil', unit: 'psi', normal: { max } } as const,
    ];
    return publish(
      { title: 'Plant', sections: [{ id: sectionId, title: 'Chiller', checks }] },
      checklistId,
      basedOn,
    );
  }
  const first = await publishMax(60, 0);
  server.clock.nowMs = day(4);
  const second = await publishMax(50, 1);
  server.clock.nowMs = day(20);
  await publishMax(40, 2);

  const read = (round: ReturnType<typeof newRound>, days: number, value: Value) => ({
    ...newConfirm(a.id, round, checkId, { value }),
    createdAtMs: day(days),
  });
  const round = newRound(second);
  const slip = read(round, 7, { reading: 490 });
  await (await enrol()).sync(
    read(newRound(second), 6, { reading: 55 }),
    read(newRound(first), 1, { reading: 51 }),
    read(newRound(first), 5, { reading: 55 }),
    read(newRound(second), 8, { unavailable: 'not_running' }),
    read(newRound(second), 10, { reading: 45 }),
    slip,
    newRequest(a.id, 'sign', { round, finishes: true }, day(7)),
  );
  const correction = newConfirm(null, round, checkId, {
    value: { reading: 49 },
    reason: 'A slip',
    seen: [slip.requestId],
  });
  await console.call(submitRequests, {
    body: { requests: [{ ...correction, createdAtMs: day(20) }] },
  });

  const trend = (to: number, id: string = checklistId) =>
    console.call(getTrend, {
      params: { checklistId: id, checkId },
      query: { fromMs: day(2), toMs: day(to) },
    });
  const { points, limits } = await trend(10);
  expect(points.map(({ atMs, reading, abnormal }) => [atMs, reading, abnormal])).toEqual([
    [day(5), 55, undefined],
    [day(6), 55, 'high'],
    [day(7), 49, undefined],
  ]);
  expect(bandsOf(limits, day(2), day(10))).toEqual([
    { fromMs: day(2), toMs: day(4), max: 60 },
    { fromMs: day(4), toMs: day(10), max: 50 },
  ]);
  await expect(trend(400)).rejects.toThrow('at most 370 days');
  await expect(trend(10, randomUUID())).rejects.toMatchObject({ code: 'not_found' });
});
