import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { faultsIn } from '../../server/testing/faults.ts';
import {
  getChecklistVersion,
  listChecklists,
  listChecklistVersions,
  retireChecklist,
} from '../../shared/checklists/api.ts';
import { listDevices } from '../../shared/devices/api.ts';
import { listFindings } from '../../shared/findings/api.ts';
import { addOperator, listOperators, updateOperator } from '../../shared/operators/api.ts';
import { pinMatches } from '../../shared/operators/pin.ts';
import { endOutage, listOutages, startOutage } from '../../shared/outages/api.ts';
import { getRecovery, listNeeds, refuseNeeds } from '../../shared/restores/api.ts';
import { getRound, listRounds } from '../../shared/rounds/api.ts';
import { listSchedules, putSchedule } from '../../shared/schedules/api.ts';
import type { Plan } from '../../shared/schedules/schedule.ts';
import { DAY_MS } from '../../shared/time.ts';
import { checklistVersion, viewRounds } from '../../web/view/rounds.ts';
import { failAfter } from '../sim/two-tablets.ts';
import { admitAll, checklistOf, losableServer, realTablet, receiptsIn } from './plant.ts';

const server = await losableServer();
const HOURLY: Plan = {
  name: 'Hourly',
  repeat: { kind: 'hours', everyHours: 1, time: '00:00' },
  graceMinutes: 10,
};
const GAS = { kind: 'finding.report', body: { title: 'Smell of gas', severity: 'high' } } as const;

async function boilerHouse() {
  const plant = await server.plant();
  const { id } = await plant.publish(checklistOf('Flame', 'Flue'));
  const tablet = await realTablet(plant.console);
  const hire = (name: string) => plant.console.call(addOperator, { body: { name, pin: '4321' } });
  const operator = async (operatorId: string) =>
    (await plant.console.call(listOperators)).find((each) => each.id === operatorId);
  const receipts = () => receiptsIn(server.deps.db, plant.site.id);
  return { ...plant, id, tablet, hire, operator, receipts };
}

test('R1, R2: a finding comes back in the name of an operator whom the backup lacks', async () => {
  const { console, tablet, hire, operator, backUp } = await boilerHouse();
  const other = await realTablet(console, 'Tablet 2');
  const restore = await backUp();
  const { id } = await hire('Newcomer');
  await tablet.drain();
  await tablet.tap(id, GAS);
  await tablet.drain();
  const [before] = (await console.call(listFindings)).items;

  await restore();
  expect(await tablet.drain()).toBe('sent');
  const [after] = (await console.call(listFindings)).items;
  expect(after).toMatchObject({ title: 'Smell of gas', severity: 'high' });
  expect(after?.opened).toMatchObject({ by: { name: 'Newcomer' }, atMs: before?.opened.atMs });
  expect(after?.opened.flags).toBeUndefined();

  // They go on where they were, with their PIN, and are let in nowhere else.
  await other.drain();
  const held = found(tablet.screen().row('operator', id));
  expect([held.disabled, await pinMatches('4321', held.pin)]).toEqual([false, true]);
  expect(other.screen().row('operator', id)?.disabled).toBe(true);
  expect(await console.call(getRecovery)).toMatchObject({
    recovered: 1,
    returned: [{ type: 'operator', title: 'Newcomer', needsLook: true }],
  });

  await console.call(updateOperator, { params: { operatorId: id }, body: { disabled: false } });
  await other.drain();
  expect(other.screen().row('operator', id)?.disabled).toBe(false);
  expect(await operator(id)).toEqual({ id, name: 'Newcomer', disabled: false });
});

test('R2: a row that comes back takes access away, never gives it, and never replaces a newer one', async () => {
  const { console, tablet, a, b, hire, operator, backUp } = await boilerHouse();
  const stale = await realTablet(console, 'Tablet 2');
  const change = (operatorId: string, body: object) =>
    console.call(updateOperator, { params: { operatorId }, body });
  const [c, d] = [await hire('Operator C'), await hire('Operator D')];
  await change(b.id, { disabled: true });
  const restore = await backUp();
  const e = await hire('Operator E');
  await stale.drain();
  await change(a.id, { disabled: true });
  await change(b.id, { disabled: false });
  await change(c.id, { pin: '9999', name: 'Renamed before' });
  await change(d.id, { name: 'Renamed before too' });
  await change(e.id, { disabled: true });
  await tablet.drain();

  await restore();
  await change(d.id, { name: 'Renamed since' });
  for (const each of [stale, tablet, stale]) await each.drain();
  for (const { id } of [a, b, e]) {
    expect(await operator(id)).toEqual({ id, name: expect.any(String), disabled: true });
    expect(stale.screen().row('operator', id)?.disabled).toBe(true);
  }
  expect((await operator(c.id))?.name).toBe('Renamed before');
  expect(await pinMatches('9999', found(stale.screen().row('operator', c.id)).pin)).toBe(true);
  expect((await operator(d.id))?.name).toBe('Renamed since');
});

test('R1: a stale tablet undoes no change, even one that was made after the clock went back', async () => {
  const { console, tablet, a, operator } = await boilerHouse();
  const rename = (name: string) =>
    console.call(updateOperator, { params: { operatorId: a.id }, body: { name } });
  server.clock.nowMs = Date.now() + DAY_MS;
  await rename('Earlier').finally(() => Object.assign(server.clock, { nowMs: undefined }));
  await tablet.drain();
  await rename('Later');
  await tablet.enrolAt(console);
  expect((await operator(a.id))?.name).toBe('Later');
  expect(await console.call(getRecovery)).toBeNull();
});

test('R3: two version 2s both survive, and a round on the lost one goes on at every step', async () => {
  const { console, tablet, id, a, publish, receipts, backUp } = await boilerHouse();
  const restore = await backUp();
  const lost = await publish(checklistOf('Flame', 'Flue', 'Gas', 'Drain', 'Door'), id, 1);
  await tablet.drain();
  const { round, pass } = tablet.begin(id, a.id);
  await pass('Gas');
  await tablet.drain();

  await restore();
  const other = await publish(checklistOf('Flame', 'Pump'), id, 1);
  expect(other.version).toBe(lost.version);
  const shownDigest = () => {
    const [version] = found(viewRounds(tablet.screen()).get(round.id)).checklistVersions;
    return checklistVersion(tablet.screen(), id, version)?.digest;
  };
  // One call at a time, as in spells of signal.
  await tablet.drain({}, failAfter(1, tablet.fetch));
  await pass('Drain');
  while ((await tablet.drain({}, failAfter(1, tablet.fetch))) !== 'sent')
    expect(shownDigest()).toBe(lost.digest);
  await pass('Door');
  expect(shownDigest()).toBe(lost.digest);
  await tablet.drain();

  const params = { checklistId: id };
  expect(await console.call(listChecklistVersions, { params })).toMatchObject([
    { version: 2, digest: other.digest },
    { version: 3, digest: lost.digest, publishedAs: 2 },
    { version: 1 },
  ]);
  const stored = await console.call(getRound, { params: { roundId: round.id } });
  expect(stored.round.checklistVersions).toEqual([3]);
  expect(await receipts()).toMatchObject(
    Array(3).fill({ outcome: 'accepted', by: a.name, flags: undefined }),
  );
  expect(checklistVersion(tablet.screen(), id)?.digest).toBe(other.digest);
  expect((await publish(checklistOf('Flame'), id, 2)).version).toBe(4);
});

test('R1: a checklist, its schedule and its outages come back as they were', async () => {
  const { console, tablet, id, checklist, publish, backUp } = await boilerHouse();
  const save = (scheduleId: string, checklistId: string, basedOn: number, change = {}) =>
    console.call(putSchedule, {
      params: { scheduleId },
      body: { checklistId, basedOn, status: 'active', plan: HOURLY, ...change },
    });
  const takeOut = (checklistId: string) => {
    const sectionId = found(checklistOf().sections[0]).id;
    const body = { checklistId, sectionId, reason: 'Overhaul', untilMs: Date.now() + DAY_MS };
    return console.call(startOutage, { body });
  };
  const [kept, added] = [randomUUID(), randomUUID()];
  await save(kept, id, 0);
  const ended = await takeOut(id);
  const restore = await backUp();

  const later = await publish({ ...checklistOf('Belt'), title: 'Fan round' });
  await save(kept, id, 1, { plan: { ...HOURLY, graceMinutes: 30 } });
  await save(added, later.id, 0);
  await save(added, later.id, 1, { status: 'paused' });
  await console.call(endOutage, { params: { outageId: ended.id } });
  await takeOut(later.id);
  const retiring = { params: { checklistId: checklist.id }, body: { retired: true } };
  await console.call(retireChecklist, retiring);
  await tablet.drain();
  const everything = async () => [
    await console.call(listChecklists),
    await console.call(listSchedules),
    await console.call(listOutages),
    await console.call(getChecklistVersion, { params: { checklistId: later.id } }),
  ];
  const before = await everything();

  await restore();
  await tablet.drain();
  expect(await everything()).toEqual(before);
  await restore();
  await tablet.drain();
  expect(await everything()).toEqual(before);
});

test('R1: going back on purpose keeps the work, and does not bring the mistake back into use', async () => {
  const { console, tablet, id, a, publish, operator, receipts, backUp } = await boilerHouse();
  const restore = await backUp();
  await publish(checklistOf('Wrong'), id, 1);
  await console.call(updateOperator, { params: { operatorId: a.id }, body: { name: 'Wrong' } });
  await tablet.drain();
  await tablet.begin(id, a.id).pass('Wrong');
  await tablet.drain();

  await restore({ onPurpose: true });
  await tablet.drain();
  expect(await receipts()).toMatchObject([{ outcome: 'accepted', by: a.name }]);
  expect(checklistVersion(tablet.screen(), id)?.version).toBe(1);
  expect((await operator(a.id))?.name).toBe(a.name);
});

test('R5: a row that was altered on the tablet changes nothing, and a made-up one waits for an admin', async () => {
  const { console, tablet, a, hire, operator, receipts, backUp } = await boilerHouse();
  const restore = await backUp();
  const { id } = await hire('Newcomer');
  await tablet.drain();
  await tablet.store.write(['replica'], async (tx) => {
    for (const key of [a.id, id]) {
      const change = found(await tx.objectStore('replica').get(['operator', key]));
      const row = { ...change.row, name: `Altered ${key}` };
      await tx.objectStore('replica').put({ ...change, row } as never);
    }
  });
  await tablet.tap(id, GAS);
  await tablet.tap(a.id, GAS);
  await tablet.drain();

  await restore();
  expect(await tablet.drain()).toBe('sent');
  expect([(await operator(a.id))?.name, await operator(id)]).toEqual([a.name, undefined]);
  expect(await receipts()).toMatchObject([{ by: a.name }]);
  expect(tablet.screen().entries()).toMatchObject([{ request: { operatorId: id } }]);
  expect(tablet.screen().entries()[0]?.failures).toBeUndefined();
  const needs = await console.call(listNeeds);
  expect(needs).toMatchObject([{ type: 'operator', offered: true, tabletName: 'Tablet 1' }]);

  // R8: a refusal rejects the work, and a change of mind applies it, once.
  await console.call(refuseNeeds, { body: { keys: needs.map(({ key }) => key) } });
  await tablet.drain();
  expect([tablet.waiting(), (await receipts()).at(-1)?.outcome]).toEqual([0, 'rejected']);
  expect(await console.call(getRecovery)).toMatchObject({ recovered: 1, rejected: 1 });
  await admitAll(console);
  await tablet.enrolAt(console);
  expect(await console.call(getRecovery)).toMatchObject({ recovered: 2, rejected: 0 });
  expect((await receipts()).slice(2)).toMatchObject([{ outcome: 'accepted', flags: ['unproved'] }]);
});

test('R6: a tablet that was enrolled after the backup gives back its confirmed work, and no more until it is let in', async () => {
  const { console, id, a, hire, receipts, backUp } = await boilerHouse();
  const restore = await backUp();
  const tablet = await realTablet(console, 'Later tablet');
  const { pass } = tablet.begin(id, a.id);
  const confirmed = await pass('Flame');
  await tablet.drain();
  const unsent = await pass('Flue');

  await restore();
  const hiredSince = await hire('Hired since');
  await tablet.drain();
  expect(await receipts()).toMatchObject([{ requestId: confirmed.requestId }]);
  expect(tablet.screen().link?.waitsFor).toEqual(['tablet']);
  expect(tablet.screen().row('operator', hiredSince.id)).toBeUndefined();
  expect(checklistVersion(tablet.screen(), id)?.title).toBe('Boiler round');

  await admitAll(console);
  await tablet.drain();
  expect((await receipts()).at(-1)).toMatchObject({
    requestId: unsent.requestId,
    flags: undefined,
  });
  expect(tablet.screen().row('operator', hiredSince.id)).toBeDefined();
  expect((await console.call(listDevices))[0]).toMatchObject({ returnedAtMs: null, unsent: 0 });
});

test('R6: refusing such a tablet revokes it', async () => {
  const { console, backUp } = await boilerHouse();
  const restore = await backUp();
  const tablet = await realTablet(console, 'Later tablet');
  await restore();
  await tablet.drain();
  const keys = (await console.call(listNeeds)).map(({ key }) => key);
  await console.call(refuseNeeds, { body: { keys } });
  expect(await tablet.drain()).toBe('refused');
  expect(await console.call(listNeeds)).toEqual([]);
});

test('R7: with the old database gone, work that another tablet had heard of is named until it is back', async () => {
  const { console, tablet, id, a, b, backUp } = await boilerHouse();
  const away = await realTablet(console, 'Tablet 2');
  const restore = await backUp();
  const { pass } = away.begin(id, b.id);
  await pass('Flame');
  await pass('Flue', 'fail');
  await away.drain();
  await tablet.begin(id, a.id).pass('Flame');
  await tablet.drain();

  await restore();
  await tablet.drain();
  const round = { type: 'round', title: 'Boiler round', byName: b.name, tabletName: 'Tablet 2' };
  expect(await console.call(getRecovery)).toMatchObject({
    ...{
      recovered: 1,
      missing: 2,
      stillMissing: [
        { ...round, type: 'finding', title: 'Flue', count: 1 },
        { ...round, count: 1 },
      ],
    },
    tablets: [{ reported: true }, { reported: false }],
  });
  await away.drain();
  expect(await console.call(getRecovery)).toMatchObject({
    recovered: 3,
    missing: 0,
    stillMissing: [],
  });
});

test('R1: whichever tablet reports first, a round was begun by whoever began it, and nobody was disabled early', async () => {
  const { console, tablet, id, a, b, receipts, backUp } = await boilerHouse();
  const other = await realTablet(console, 'Tablet 2');
  const restore = await backUp();
  const { round, pass } = tablet.begin(id, a.id);
  await pass('Flame');
  await tablet.drain();
  other.clock.aheadMs = 1000;
  await other.tap(b.id, { kind: 'sign', body: { round, finishes: true } });
  await other.drain();
  await new Promise((resolve) => setTimeout(resolve, 2));
  await console.call(updateOperator, { params: { operatorId: a.id }, body: { disabled: true } });
  await other.drain();

  await restore();
  await other.drain();
  await tablet.drain();
  const { items } = await console.call(listRounds);
  expect(items).toMatchObject([{ started: { by: { id: a.id } }, finished: { by: { id: b.id } } }]);
  expect(await receipts()).toMatchObject([{ by: b.name }, { by: a.name, flags: undefined }]);
});

test('verify passes on all that has come back', async () => {
  expect(await faultsIn(server.deps.db)).toEqual([]);
});

test('R1, R2: crews, end dates and a quarterly schedule come back, but an end date is never put off', async () => {
  const { console, tablet, id: checklistId, a, b, operator, backUp } = await boilerHouse();
  const change = (operatorId: string, body: object) =>
    console.call(updateOperator, { params: { operatorId }, body });
  await change(b.id, { endDate: '2090-01-31' });
  const restore = await backUp();
  const terms = { crews: ['Boilers'], endDate: '2090-06-30' };
  const { id } = await console.call(addOperator, {
    body: { name: 'Fitter', pin: '4321', ...terms },
  });
  for (const each of [a, b]) await change(each.id, terms);
  const plan: Plan = {
    ...{ name: 'Quarterly', graceMinutes: 0, openMonths: 1, noticeDays: 21, crew: 'Boilers' },
    repeat: {
      kind: 'months',
      every: 3,
      start: '2027-01-01',
      time: '08:00',
      on: { week: 1, weekday: 2 },
    },
  };
  const body = { basedOn: 0, checklistId, status: 'active', plan } as const;
  await console.call(putSchedule, { params: { scheduleId: randomUUID() }, body });
  await tablet.drain();

  await restore();
  await tablet.drain();
  for (const each of [id, a.id]) expect(await operator(each)).toMatchObject(terms);
  expect(await operator(b.id)).toMatchObject({ ...terms, endDate: '2090-01-31' });
  expect(await console.call(listSchedules)).toMatchObject([{ plan }]);
});
