import { randomUUID } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import { beforeEach, expect, test } from 'vitest';
import { listFindings } from '../../../shared/findings/api.ts';
import { findingRef } from '../../../shared/findings/finding.ts';
import { sync } from '../../../shared/protocol/api.ts';
import { listTrail } from '../../../shared/records/api.ts';
import { getRound } from '../../../shared/rounds/api.ts';
import { putSchedule } from '../../../shared/schedules/api.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../shared/time.ts';
import { log } from '../../core/log/tables.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { devices } from '../devices/tables.ts';
import { missedRoundsWork } from '../windows/missed.ts';
import { onSteadyClock } from './steady-clock.ts';
import { serverClock } from './tables.ts';

const server = await testServer();
const { db } = server.deps;
const hour = (hours: number) => Date.parse('2026-06-01T00:00Z') + hours * HOUR_MS;
const YEAR_MS = 365 * DAY_MS;
const [OK, FAIL] = [{ value: { status: 'ok' } }, { value: { status: 'fail' } }] as const;

beforeEach(async () => {
  server.clock.nowMs = hour(0);
  await db.delete(serverClock);
  await db.delete(devices);
});

/** The true time is `trueMs`. The tablet's clock and the server's are this far ahead of it. */
function call(tablet, trueMs: number, { tabletMs = 0, serverMs = 0 }, ...requests) {
  server.clock.nowMs = trueMs + serverMs;
  return tablet.call(sync, { body: { cursor: null, requests, sentAtMs: trueMs + tabletMs } });
}

async function stampsOf(plant, { id: roundId }) {
  const { answers } = await plant.console.call(getRound, { params: { roundId } });
  return answers.map(({ standing: [confirm] }) => [
    trustedTimeMs(confirm),
    ...(confirm.flags ?? []),
  ]);
}

test.each([true, false])(
  "C2 a slow tablet's work lands at its true times (sealed: %s)",
  async (sealed) => {
    const plant = await server.plant();
    const [slow, right] = [await plant.enrol(), await plant.enrol()];
    const tabletMs = -6 * MINUTE_MS;
    const made = (request, hours) => ({
      ...request,
      createdAtMs: hour(hours) + tabletMs,
      clockOffsetMs: sealed ? tabletMs : undefined,
    });
    const fail = (hours) => ({
      ...newConfirm(plant.b.id, newRound(plant.checklist), plant.checkIds[0], FAIL),
      createdAtMs: hour(hours),
    });
    await call(right, hour(4), {}, fail(0.5), fail(4));
    const [finding] = (await plant.console.call(listFindings)).items;

    const round = newRound(plant.checklist);
    const walked = plant.checkIds.map((id, index) =>
      made(newConfirm(plant.a.id, round, id, OK), 6 * (index + 1)),
    );
    const close = made(
      newRequest(plant.a.id, 'finding.close', { finding: findingRef(finding), note: 'Mended' }),
      1,
    );
    const { receipts } = await call(slow, hour(20), { tabletMs }, close, ...walked);

    expect(receipts.map(({ time }) => time)).toEqual(
      [1, 6, 12, 18].map((hours) => ({ atMs: hour(hours) })),
    );
    expect(await stampsOf(plant, round)).toEqual([[hour(6)], [hour(12)], [hour(18)]]);
    // The close at 01:00 does not undo what was seen at 04:00.
    expect((await plant.console.call(listFindings)).items).toMatchObject([{ id: finding.id }]);
    expect((await plant.console.call(listFindings)).items[0].closed).toBeUndefined();
    const { items } = await plant.console.call(listTrail, { query: { subject: round.id } });
    expect(JSON.parse(items[0].data).callOffsetMs).toBe(tabletMs);
  },
);

test.each([YEAR_MS, -YEAR_MS])(
  "C2 with the server's clock out by %d, the tablet's time is kept and flagged",
  async (serverMs) => {
    const plant = await server.plant();
    const tablet = await plant.enrol();
    await call(tablet, hour(1), {});
    await onSteadyClock(missedRoundsWork).run(server.deps, new AbortController().signal);
    const round = newRound(plant.checklist);
    const [sealed, unsealed, later] = plant.checkIds.map((id) => ({
      ...newConfirm(plant.a.id, round, id, OK),
      createdAtMs: hour(2),
    }));
    await call(tablet, hour(3), { serverMs }, { ...sealed, clockOffsetMs: 0 }, unsealed);
    await call(tablet, hour(3) + MINUTE_MS, {});
    await call(tablet, hour(3) + MINUTE_MS, {}, later);
    expect(await stampsOf(plant, round)).toEqual(Array(3).fill([hour(2), 'clock']));
  },
);

test('C4 a server clock that is a year ahead for a while logs no miss, and hides none', async () => {
  const plant = await server.plant();
  const tablet = await plant.enrol();
  const plan = {
    name: 'Hourly',
    repeat: { kind: 'hours', everyHours: 1, time: '00:00' },
    graceMinutes: 0,
  } as const;
  await plant.console.call(putSchedule, {
    params: { scheduleId: randomUUID() },
    body: { basedOn: 0, checklistId: plant.checklist.id, plan, status: 'active' },
  });
  async function passAt(nowMs: number) {
    server.clock.nowMs = nowMs;
    await onSteadyClock(missedRoundsWork).run(server.deps, new AbortController().signal);
    return db.$count(log, and(eq(log.siteId, plant.site.id), eq(log.type, 'round.missed')));
  }
  await call(tablet, hour(0), {});
  await passAt(hour(0));
  expect(await passAt(hour(0) + YEAR_MS)).toBe(0);
  // A tablet's clock disagrees, so an hour is not enough for it to be believed.
  for (let minutes = 4; minutes <= 80; minutes += 4) {
    await call(tablet, hour(0) + minutes * MINUTE_MS, { serverMs: YEAR_MS });
    expect(await passAt(hour(0) + minutes * MINUTE_MS + YEAR_MS)).toBe(0);
  }
  await call(tablet, hour(1.5), {});
  expect(await passAt(hour(1.5))).toBe(1);

  // After a real stop, with no tablet to ask, the time is believed once it has run for an hour.
  expect(await passAt(hour(10))).toBe(1);
  for (let minutes = 4; minutes < 60; minutes += 4) await passAt(hour(10) + minutes * MINUTE_MS);
  expect(await passAt(hour(11))).toBe(11);
});

test.each([YEAR_MS, -YEAR_MS])(
  "the trail's days hold their own events around a clock out by %d",
  async (serverMs) => {
    const plant = await server.plant();
    const tablet = await plant.enrol();
    const work = (count: number) =>
      Array.from({ length: count }, () =>
        newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[0], OK),
      );
    await call(tablet, hour(25), {}, ...work(6));
    await call(tablet, hour(26), { serverMs }, ...work(3));
    await call(tablet, hour(27), {}, ...work(5));
    await call(tablet, hour(49), {}, ...work(2));
    const countOn = async (day: string) =>
      (await plant.console.call(listTrail, { query: { from: day, to: day, kind: 'answers' } }))
        .items.length;
    expect(await Promise.all(['2026-06-01', '2026-06-02', '2026-06-03'].map(countOn))).toEqual([
      0, 14, 2,
    ]);
  },
);
