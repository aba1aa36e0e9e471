import { randomUUID } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { scheduledRoundId } from '../../../shared/answers/round-ref.ts';
import { retireChecklist } from '../../../shared/checklists/api.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { getCompliance } from '../../../shared/records/api.ts';
import { listSchedules, putSchedule } from '../../../shared/schedules/api.ts';
import type { Plan, ScheduleStatus } from '../../../shared/schedules/schedule.ts';
import { updateSite } from '../../../shared/sites/api.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import { getCalendar, listPressingWindows } from '../../../shared/windows/api.ts';
import { cancelling, isCancellable } from '../../../shared/windows/cancel.ts';
import { viewWindows } from '../../../shared/windows/windows.ts';
import { log } from '../../core/log/tables.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { devices } from '../devices/tables.ts';
import { missedRoundsWork } from '../windows/missed.ts';

const server = await testServer();
const MIDNIGHT_MS = Date.parse('2026-06-01T00:00Z');
const hour = (hours: number) => MIDNIGHT_MS + hours * HOUR_MS;
const PLAN: Plan = {
  name: 'Four-hourly',
  repeat: { kind: 'hours', everyHours: 4, time: '00:00' },
  dueMinutes: 120,
  graceMinutes: 60,
};

function setClock(hours: number) {
  server.clock.nowMs = hour(hours);
}

async function scheduledPlant() {
  setClock(0);
  const plant = await server.plant();
  const scheduleId = randomUUID();
  const save = (basedOn: number, plan = PLAN, status: ScheduleStatus = 'active') =>
    plant.console.call(putSchedule, {
      params: { scheduleId },
      body: { basedOn, checklistId: plant.checklist.id, plan, status },
    });
  await save(0);

  function roundAt(opens: number) {
    const window = { scheduleId, opensAtMs: hour(opens) };
    return { ...newRound(plant.checklist), id: scheduledRoundId(window), window };
  }
  function walk(opens: number, finishes: number, checkIds: string[] = plant.checkIds) {
    const round = roundAt(opens);
    return [
      ...checkIds.map((id) => newConfirm(plant.a.id, round, id, { value: { status: 'ok' } })),
      newRequest(plant.a.id, 'sign', { round, finishes: true }),
    ].map((request) => ({ ...request, createdAtMs: hour(finishes) }));
  }
  const calendar = (to = 24) =>
    plant.console.call(getCalendar, { query: { fromMs: hour(0), toMs: hour(to) } });
  const states = async (to?: number) =>
    (await calendar(to)).windows.map((w) => `${(w.opensAtMs - MIDNIGHT_MS) / HOUR_MS} ${w.state}`);
  return { ...plant, save, roundAt, walk, calendar, states };
}

test('S8: silence is no record, then missed, until a round done offline arrives on time', async () => {
  const { enrol, walk, calendar } = await scheduledPlant();
  const [basement, office] = [await enrol('Basement'), await enrol('Office')];
  const [spare, lost] = [await enrol('Spare'), await enrol('Lost')];
  await server.deps.db.update(devices).set({ parked: true }).where(eq(devices.id, spare.deviceId));
  await server.deps.db
    .update(devices)
    .set({ revokedAtMs: hour(1) })
    .where(eq(devices.id, lost.deviceId));
  const first = async () => (await calendar()).windows[0];

  setClock(4.5);
  await office.sync();
  await enrol('New');
  expect(await first()).toMatchObject({ state: 'no_record', waitingFor: [{ name: 'Basement' }] });
  setClock(5);
  expect(await first()).toMatchObject({ state: 'missed' });
  setClock(169);
  await basement.sync(...walk(0, 1));
  expect(await first()).toMatchObject({
    state: 'done',
    receiptDelayMs: 7 * DAY_MS,
    clockDoubt: false,
  });
});

test('a gap that is filled after the due time makes its round late, and a correction does not', async () => {
  const { enrol, walk, states, checkIds } = await scheduledPlant();
  const tablet = await enrol();
  setClock(12);
  const fill = (opens: number, at: number) => walk(opens, at, checkIds.slice(0, 1)).slice(0, 1);
  await tablet.sync(
    ...walk(0, 1, checkIds.slice(1)),
    ...walk(4, 5, checkIds.slice(1)),
    ...walk(8, 9),
  );
  await tablet.sync(...fill(0, 1.5), ...fill(4, 7), ...fill(8, 11));
  expect(await states(12)).toEqual(['0 done', '4 late', '8 done']);
});

test('each window gets its state, and the most pressing come first', async () => {
  const { enrol, walk, roundAt, states, calendar, console, checklist, checkIds, a } =
    await scheduledPlant();
  const tablet = await enrol();
  setClock(22.5);
  const unscheduled = newRound(checklist);
  const unknown = { scheduleId: randomUUID(), opensAtMs: hour(3) };
  const stray = { ...unscheduled, id: scheduledRoundId(unknown), window: unknown };
  await tablet.sync(
    ...walk(0, 1),
    ...walk(4, 7),
    ...walk(8, 9, checkIds.slice(1)),
    newRequest(a.id, 'skip', { round: roundAt(12), reason: 'Flooded' }, hour(13)),
    newRequest(a.id, 'sign', { round: unscheduled, finishes: true }, hour(2)),
    newRequest(a.id, 'sign', { round: stray, finishes: true }, hour(3)),
  );
  expect(await states(25)).toEqual([
    '0 done',
    '4 late',
    '8 incomplete',
    '12 skipped',
    '16 missed',
    '20 due',
    '24 upcoming',
  ]);
  expect((await calendar()).unscheduled.map(({ id }) => id)).toEqual([unscheduled.id, stray.id]);
  const pressing = await console.call(listPressingWindows);
  expect(pressing.map(({ state }) => state)).toEqual(['due', 'missed', 'incomplete', 'late']);
});

test('editing, pausing, retiring and moving the site leave the past, and tablets follow', async () => {
  const { enrol, save, walk, states, console, checklist } = await scheduledPlant();
  const [offline, online] = [await enrol(), await enrol()];
  const revisionsPulled = async () =>
    (await online.sync()).changes.flatMap((change) =>
      change.type === 'schedule'
        ? change.row?.revisions.map(({ timeZone, untilMs }) => [timeZone, untilMs])
        : [],
    );
  const retire = (retired: boolean) =>
    console.call(retireChecklist, { params: { checklistId: checklist.id }, body: { retired } });
  const sixHourly: Plan = { ...PLAN, repeat: { kind: 'hours', everyHours: 6, time: '00:00' } };

  setClock(5);
  await save(1, sixHourly);
  await online.sync();
  setClock(7);
  await console.call(updateSite, { body: { name: 'Moved', timeZone: 'Asia/Kathmandu' } });
  expect((await revisionsPulled()).at(-1)).toEqual(['Asia/Kathmandu', undefined]);
  setClock(13);
  await retire(true);
  expect((await revisionsPulled()).at(-1)).toEqual(['Asia/Kathmandu', hour(13)]);
  setClock(24.25);
  await retire(false);
  setClock(25);
  await save(2, sixHourly, 'paused');
  setClock(48);
  await offline.sync(...walk(8, 9));
  expect(await states(48)).toEqual([
    '0 missed',
    '4 missed',
    '6 missed',
    '8 done',
    '12.25 missed',
    '24.25 missed',
  ]);
});

test('a stale or impossible change is refused, and a retry changes nothing', async () => {
  const { save, calendar } = await scheduledPlant();
  expect(await save(0)).toMatchObject({ version: 1 });
  await expect(save(0, { ...PLAN, name: 'Other' })).rejects.toMatchObject({ code: 'stale' });
  const never: Plan = { ...PLAN, repeat: { kind: 'times', times: ['24:00'] } };
  await expect(save(1, never)).rejects.toThrow('is not a time as HH:MM');
  await expect(calendar(46 * 24)).rejects.toThrow('at most 45 days');
});

test('each missed window is logged once, whoever searches and however long nobody has', async () => {
  const { enrol, walk, site, roundAt, checklist } = await scheduledPlant();
  const tablet = await enrol('Basement');
  const search = () => missedRoundsWork.run(server.deps, new AbortController().signal);
  const logged = () =>
    server.deps.db
      .select()
      .from(log)
      .where(and(eq(log.siteId, site.id), eq(log.type, 'round.missed')))
      .orderBy(log.seq);

  setClock(4.9);
  await search();
  expect(await logged()).toEqual([]);
  setClock(5);
  await Promise.all([search(), search()]);
  const [event, ...others] = await logged();
  expect(others).toEqual([]);
  expect(JSON.parse(event?.data ?? '')).toMatchObject({
    title: checklist.title,
    scheduleName: PLAN.name,
    opensAtMs: hour(0),
    waitingFor: [{ name: 'Basement' }],
  });

  setClock(18);
  await tablet.sync(...walk(8, 9));
  await search();
  setClock(3);
  await search();
  setClock(18);
  await search();
  expect((await logged()).map(({ subject }) => subject)).toEqual(
    [0, 4, 12].map((opens) => roundAt(opens).id),
  );
});

test('an undone skip gives its window back, even if the undo arrives first', async () => {
  const { enrol, walk, roundAt, states, calendar, a, b } = await scheduledPlant();
  const tablet = await enrol();
  setClock(5);
  const skip = (opens: number) =>
    newRequest(b.id, 'skip', { round: roundAt(opens), reason: 'Flooded' }, hour(5));
  const undo = (opens: number, { requestId }: { requestId: string }) =>
    newRequest(a.id, 'unskip', { round: roundAt(opens), skips: [requestId] }, hour(5));
  const [past, open, future] = [skip(0), skip(4), skip(8)];
  await tablet.sync(...walk(4, 4.5).slice(0, 1), past, open, undo(8, future));
  expect(await states(12)).toEqual(['0 skipped', '4 skipped', '8 upcoming']);
  await tablet.sync(undo(0, past), undo(4, open), future);
  expect(await states(12)).toEqual(['0 missed', '4 in_progress', '8 upcoming']);
  expect((await calendar()).unscheduled).toEqual([]);

  setClock(9);
  await tablet.sync(...walk(8, 9));
  expect((await calendar()).windows[2]).toMatchObject({
    state: 'done',
    round: { started: { by: { name: a.name }, atMs: hour(9) } },
  });
});

test.each(['ended', 'retired'] as const)(
  'a window that is cancelled as its rounds are %s is missed nowhere',
  async (how) => {
    const { console, checklist, save, enrol, calendar, states } = await scheduledPlant();
    const tablet = await enrol();
    setClock(1);
    const open = (await calendar()).windows.filter(isCancellable);
    const schedules = await console.call(listSchedules);
    const requests = open
      .map((window) =>
        cancelling(window, checklist, schedules, { cancelled: how, reason: 'Plant sold' }),
      )
      .map(({ kind, body }) => newRequest(null, kind, body));
    await console.call(submitRequests, { body: { requests } });
    const params = { checklistId: checklist.id };
    if (how === 'ended') await save(1, PLAN, 'ended');
    else await console.call(retireChecklist, { params, body: { retired: true } });

    setClock(12);
    expect(await states()).toEqual(['0 skipped']);
    const { changes } = await tablet.sync();
    const rowsOf = (name: string) => changes.filter(({ type }) => type === name);
    const facts = {
      schedules: rowsOf('schedule').map(({ row }) => row),
      rounds: new Map(rowsOf('round').map(({ key, row }) => [key, row])),
      ...{ titleOf: () => '', assess: () => undefined },
    };
    expect(viewWindows(facts, hour(0), hour(24), hour(12))).toMatchObject([
      { state: 'skipped', reason: 'Plant sold' },
    ]);
  },
);

test('a cancelled window counts as due only if it was overdue, was walked, or a tablet cancelled it', async () => {
  const { console, enrol, roundAt, walk, a } = await scheduledPlant();
  const tablet = await enrol();
  const body = (opens: number) => ({ round: roundAt(opens), reason: 'Off', cancelled: 'paused' });
  for (const [opens, at] of [
    [0, 1],
    [4, 7],
    [8, 9],
  ] as const) {
    setClock(at);
    const requests = [newRequest(null, 'skip', body(opens))];
    await console.call(submitRequests, { body: { requests } });
  }
  setClock(13);
  await tablet.sync(...walk(8, 8.5), newRequest(a.id, 'skip', body(12)));

  const query = { from: '2026-06-01', to: '2026-06-01' };
  const { total, shortfalls } = await console.call(getCompliance, { query });
  expect(total).toMatchObject({ due: 3, done: 1, skipped: 2, pending: 0 });
  expect(shortfalls.map(({ opensAtMs, cancelled }) => [opensAtMs, cancelled])).toEqual([
    [hour(12), undefined],
    [hour(4), 'paused'],
  ]);
});
