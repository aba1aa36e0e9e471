import { randomUUID } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { apiClient, newRequest } from '../../server/testing/client.ts';
import { faultsIn } from '../../server/testing/faults.ts';
import { addMember } from '../../server/testing/members.ts';
import { testServer } from '../../server/testing/server.ts';
import { listOperators } from '../../shared/operators/api.ts';
import { pinMatches } from '../../shared/operators/pin.ts';
import { admitNeeds, getRecovery, listNeeds } from '../../shared/restores/api.ts';
import { getRound } from '../../shared/rounds/api.ts';
import { listSchedules, putSchedule } from '../../shared/schedules/api.ts';
import { createSite } from '../../shared/sites/api.ts';
import { DAY_MS } from '../../shared/time.ts';
import { loadOutboxFile } from '../../web/console/devices/outbox-file.ts';
import { readAllWork } from '../../web/store/outbox-file.ts';
import { admitAll, checklistOf, realTablet, receiptsIn } from './plant.ts';

const [lost, fresh] = [await testServer(), await testServer()];

/** A tablet that walked a round a month ago, and has had its receipts ever since. */
async function tabletOfLostServer() {
  const walkedAtMs = Date.now() - 30 * DAY_MS;
  lost.clock.nowMs = walkedAtMs - 60 * DAY_MS;
  const { console, a, publish, enrol } = await lost.plant();
  const { id: checklistId } = await publish(checklistOf('Flame', 'Flue'));
  const plan = {
    name: 'Daily',
    repeat: { kind: 'daily', time: '06:00' },
    graceMinutes: 0,
  } as const;
  await console.call(putSchedule, {
    params: { scheduleId: randomUUID() },
    body: { checklistId, basedOn: 0, status: 'active', plan },
  });
  lost.clock.nowMs = undefined;
  const tablet = await realTablet(console);
  vi.useFakeTimers({ now: walkedAtMs, toFake: ['Date'] });
  const { round, pass } = tablet.begin(checklistId, a.id);
  await pass('Flame');
  await tablet.tap(a.id, { kind: 'sign', body: { round, finishes: true } });
  vi.useRealTimers();
  await tablet.drain();
  return { tablet, a, enrol, params: { roundId: round.id }, walkedAtMs };
}

async function newSite() {
  const { id } = await fresh.admin.call(createSite, { body: { name: 'Anew', timeZone: 'UTC' } });
  const console = apiClient(fresh.fetch, { siteId: id }, fresh.admin.headers);
  return { id, console, receipts: () => receiptsIn(fresh.deps.db, id) };
}

test("R5: with no backup, a new installation takes in a tablet's month on an admin's word", async () => {
  const { tablet, a, params, walkedAtMs } = await tabletOfLostServer();
  const [wrong, { console, receipts }] = [await newSite(), await newSite()];
  await tablet.enrolAt(wrong.console);
  await tablet.enrolAt(console);
  expect([await receipts(), tablet.waiting()]).toEqual([[], 2]);
  const needs = await console.call(listNeeds);
  expect(needs.map(({ type }) => type).sort()).toEqual([
    ...['checklistVersion', 'checklistVersion', 'operator', 'operator', 'schedule'],
  ]);
  const supervisor = await addMember(console, 'supervisor');
  expect((await supervisor.send(admitNeeds, { body: { needs } })).status).toBe(403);

  await admitAll(console);
  await tablet.drain();
  const { round } = await console.call(getRound, { params });
  const stamp = { by: { name: a.name }, flags: ['unproved'] };
  expect(round).toMatchObject({ started: stamp, finished: stamp });
  expect(Math.abs(round.started.atMs - walkedAtMs)).toBeLessThan(60_000);
  expect(await pinMatches(a.pin, found(tablet.screen().row('operator', a.id)).pin)).toBe(true);
  // The two months before that are not reported as missed.
  const [schedule] = await console.call(listSchedules);
  expect(schedule?.revisions[0]?.fromMs).toBeGreaterThan(Date.now() - 36 * DAY_MS);

  tablet.clock.aheadMs = 1000;
  await tablet.begin(round.checklistId, a.id).pass('Flue');
  await tablet.drain();
  expect((await receipts()).at(-1)).toMatchObject({ outcome: 'accepted', flags: undefined });
});

test('R5: work for a site that the server has is not taken in at another', async () => {
  const { tablet } = await tabletOfLostServer();
  const other = await lost.plant();
  await tablet.enrolAt(other.console);
  expect(await other.console.call(listNeeds)).toEqual([]);
  expect(await receiptsIn(lost.deps.db, other.site.id)).toEqual([]);
  expect(tablet.screen().rows('schedule')).toEqual([]);
});

test('R5: at another address the same work comes by file, which holds no PIN', async () => {
  const { tablet, a, params, enrol } = await tabletOfLostServer();
  await (await enrol()).sync(
    newRequest(a.id, 'finding.report', { title: 'Leak', severity: 'low' }),
  );
  await tablet.drain();
  const { siteId, deviceId, name } = found(tablet.screen().link);
  const file = await readAllWork(tablet.store, { siteId, tablet: { id: deviceId, name } }, 0);
  const { salt, hash } = found(tablet.screen().row('operator', a.id)).pin;
  expect(JSON.stringify(file)).not.toMatch(new RegExp(`${salt}|${hash}`));

  const { id, console } = await newSite();
  vi.stubGlobal('fetch', (path: string, init: RequestInit) => {
    const headers = { ...Object.fromEntries(new Headers(init.headers)), ...console.headers };
    return fresh.fetch(path, { ...init, headers });
  });
  const load = () => loadOutboxFile(id, JSON.parse(JSON.stringify(file)), () => {});
  try {
    expect(await load()).toMatchObject({ accepted: 0, waiting: 2 });
    await admitAll(console);
    expect(await console.call(getRecovery)).toMatchObject({
      stillMissing: [
        { type: 'finding', title: 'Leak', count: 1 },
        { type: 'file', count: 2 },
      ],
    });
    expect(await load()).toMatchObject({ accepted: 2, waiting: 0 });
  } finally {
    vi.unstubAllGlobals();
  }
  const { round } = await console.call(getRound, { params });
  expect(round.finished).toMatchObject({ by: { name: a.name }, flags: ['from_file', 'unproved'] });
  expect(await console.call(listOperators)).toMatchObject([{ lacksPin: true }, { lacksPin: true }]);
  expect(await faultsIn(fresh.deps.db)).toEqual([]);
});
