import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { getFinding, listFindings } from '../../../shared/findings/api.ts';
import { type Finding, findingAsSeen } from '../../../shared/findings/finding.ts';
import { CLOSED_KEPT } from '../../../shared/findings/rows.ts';
import { getInbox } from '../../../shared/inbox/api.ts';
import { submitRequests, sync } from '../../../shared/protocol/api.ts';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { HOUR_MS } from '../../../shared/time.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { faultsIn } from '../../testing/faults.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const START_MS = Date.now();
const hour = (hours: number) => START_MS + hours * HOUR_MS;

/** Oil pressure is normal up to 57 psi. It read 64 at hour 1, and it is now hour 10. */
async function oilPlant() {
  server.clock.nowMs = undefined;
  const plant = await server.plant();
  const check = { id: randomUUID(), label: 'Oil', kind: 'reading', normal: { max: 57 } } as const;
  const sections = [{ id: randomUUID(), title: 'Chiller', checks: [check] }];
  const checklist = await plant.publish({ title: 'Daily', sections });
  const [day, night] = [await plant.enrol('Day'), await plant.enrol('Night')];
  server.clock.nowMs = hour(10);

  const read = (reading: number, at: number, more = {}, round = newRound(checklist)) => ({
    ...newConfirm(plant.a.id, round, check.id, { value: { reading }, ...more }),
    ...{ createdAtMs: hour(at), round },
  });
  const get = (findingId: string) => plant.console.call(getFinding, { params: { findingId } });
  const first = read(64, 1);
  await day.sync(first);
  const view = await get(first.requestId);
  const act = (operatorId: string | null, kind: string, at: number, body: object, on: Finding) =>
    newRequest(operatorId, `finding.${kind}`, { ...findingAsSeen(on), ...body }, hour(at));

  return {
    ...{ plant, day, night, read, first, view, get },
    now: () => get(view.id),
    operate: (kind: string, at: number, body: object, on = view) =>
      act(plant.a.id, kind, at, body, on),
    async supervise(kind: string, body: object = {}, on = view, at = 5) {
      const requests = [act(null, kind, at, body, on)];
      await plant.console.call(submitRequests, { body: { requests } });
    },
    async inbox() {
      const { items } = await plant.console.call(getInbox, { query: {} });
      return items.filter(({ kind }) => kind === 'finding').map(({ reason }) => reason);
    },
  };
}
type OilPlant = Awaited<ReturnType<typeof oilPlant>>;

/** Each is made at hour 2, on a tablet with no signal. */
const NEWS: [string, (oil: OilPlant) => object][] = [
  ['a worse reading', ({ read }) => read(95, 2)],
  ['a higher severity', ({ operate }) => operate('rate', 2, { severity: 'high' })],
  ['a comment', ({ operate }) => operate('comment', 2, { note: 'It is smoking' })],
  ['a note on a reading that is no worse', ({ read }) => read(64, 2, { note: 'Smoking' })],
  [
    'a note added to the first reading',
    ({ read, first }) => read(64, 2, { note: 'Smoking', seen: [first.requestId] }, first.round),
  ],
];

test.each(NEWS)('S7 a close buries no %s, whichever arrives first', async (_, made) => {
  for (const closeIsFirst of [true, false]) {
    const oil = await oilPlant();
    const steps = [
      () => oil.supervise('close', { note: 'Topped up' }),
      () => oil.night.sync(made(oil)),
    ];
    for (const step of closeIsFirst ? steps : steps.reverse()) await step();
    const finding = await oil.now();
    expect([finding.closed, finding.seen]).toEqual([undefined, undefined]);
    expect(await oil.inbox()).toHaveLength(1);

    await oil.supervise('close', { note: 'Pump changed' }, finding, 10);
    expect((await oil.now()).closed?.note).toBe('Pump changed');
    expect(await oil.inbox()).toEqual([]);
  }
});

test.each(NEWS)('S7 %s reaches a supervisor who had seen the finding before', async (_, made) => {
  const oil = await oilPlant();
  await oil.supervise('acknowledge');
  expect(await oil.inbox()).toEqual([]);
  await oil.night.sync(made(oil));
  expect(await oil.inbox()).toHaveLength(1);
});

test('S7 what a supervisor does on an old view is done, and leaves the news in the inbox', async () => {
  const { night, read, supervise, now, inbox } = await oilPlant();
  const worse = read(95, 2);
  await night.sync(worse);
  await supervise('acknowledge');
  await supervise('assign', { assignee: 'Fitter' });
  await supervise('comment', { note: 'Watch it' });
  await supervise('rate', { severity: 'low' });
  const raised = await now();
  expect(raised).toMatchObject({ assignee: 'Fitter', raised: { requestId: worse.requestId } });
  expect([raised.seen, await inbox()]).toEqual([undefined, ['finding_worsened']]);

  // Readings that are no news do not make a view old, whether it held them or not.
  await night.sync(read(94, 3));
  const later = await now();
  await night.sync(read(93, 4));
  await supervise('acknowledge', {}, later);
  expect([(await now()).seen?.atMs, await inbox()]).toEqual([hour(5), []]);
});

test('a program that names no evidence has seen all that the server holds', async () => {
  const { night, read, supervise, now, inbox } = await oilPlant();
  await night.sync(read(95, 2));
  await supervise('close', { note: 'Done', evidenceId: undefined });
  expect([(await now()).closed?.note, await inbox()]).toEqual(['Done', []]);
});

test('S7 an older reading that is no worse leaves a close standing, in either order', async () => {
  const { night, read, supervise, now, inbox } = await oilPlant();
  await night.sync(read(63, 2));
  await supervise('close', { note: 'Topped up' });
  await night.sync(read(64, 3));
  expect([(await now()).closed?.note, await inbox()]).toEqual(['Topped up', []]);
});

test("S7 an operator's close buries no worse reading from another tablet", async () => {
  const { day, night, read, operate, now, view } = await oilPlant();
  await night.sync(read(95, 2));
  // The closer's own unsent reading arrives later than the 95, and is no proof of having seen it.
  const own = read(64, 3);
  await day.sync(own, operate('close', 4, { note: 'Fine', evidenceId: own.requestId }, view));
  expect((await now()).closed).toBeUndefined();
});

test('S7 a finding that an operator closes waits for a supervisor, unless one had seen it', async () => {
  const unseen = await oilPlant();
  await unseen.day.sync(unseen.operate('close', 2, { note: 'Topped up' }));
  expect((await unseen.now()).closed?.note).toBe('Topped up');
  expect(await unseen.inbox()).toEqual(['finding_closed']);
  await unseen.supervise('acknowledge');
  expect(await unseen.inbox()).toEqual([]);

  const seen = await oilPlant();
  await seen.supervise('acknowledge');
  await seen.day.sync(seen.operate('close', 6, { note: 'Topped up' }));
  expect(await seen.inbox()).toEqual([]);
});

const DIRECTIONS: [string, object][] = [
  ['rate', { severity: 'high' }],
  ['comment', { note: 'Keep this open' }],
  ['reopen', { note: 'Not yet' }],
];

test.each(DIRECTIONS)(
  "S7 a close does not apply over a supervisor's unseen %s",
  async (kind, body) => {
    const { day, supervise, operate, now, inbox } = await oilPlant();
    await supervise(kind, body);
    // It is later by the clock, and was made with no signal.
    await day.sync(operate('close', 10, { note: 'Looks fine' }));
    const kept = await now();
    expect([kept.closed, kept.keptOpen?.note]).toEqual([undefined, 'Looks fine']);
    await supervise('acknowledge');
    expect(await inbox()).toEqual(['finding_kept_open']);
    await supervise('assign', { assignee: 'Fitter' }, kept);
    const assigned = await now();
    expect([assigned.keptOpen, await inbox()]).toEqual([kept.keptOpen, []]);

    await day.sync(operate('close', 10, { note: 'Mended' }, assigned));
    const { closed, keptOpen } = await now();
    expect([closed?.note, keptOpen]).toEqual(['Mended', undefined]);
  },
);

test("a 0.1.0 tablet's close is judged by its time, and reaches the inbox either way", async () => {
  for (const [at, reason] of [
    [6, 'finding_kept_open'],
    [10, 'finding_operator_closed'],
  ] as const) {
    const { day, supervise, operate, inbox } = await oilPlant();
    await supervise('comment', { note: 'Keep this open' });
    await day.sync(operate('close', at, { note: 'Fine', directionId: undefined }));
    expect(await inbox()).toEqual([reason]);
  }
});

test.each([
  ['rate', { severity: 'high' }],
  ['assign', { assignee: 'Fitter' }],
])("S7 an operator's close reaches the inbox after %s %j", async (kind, body) => {
  const { day, supervise, operate, now, inbox } = await oilPlant();
  await supervise(kind, body);
  const before = await now();
  await day.sync(operate('close', 10, { note: 'Topped up' }, before));
  await supervise('acknowledge', {}, before);
  expect(await inbox()).toEqual(['finding_operator_closed']);
  await supervise('acknowledge', {}, await now());
  expect([(await now()).closed?.note, await inbox()]).toEqual(['Topped up', []]);
});

test('S7 a repair that did not work is in the inbox until a supervisor has seen that', async () => {
  const { night, read, supervise, now, inbox } = await oilPlant();
  await night.sync(read(64, 7));
  await supervise('acknowledge', {}, await now(), 8);
  const relayed = { relayed: true, evidenceId: undefined, directionId: undefined };
  await supervise('close', { note: 'Seal replaced', ...relayed });
  expect(await inbox()).toEqual(['finding_kept_open']);
  await supervise('acknowledge', {}, await now(), 9);
  expect(await inbox()).toEqual([]);
});

test('S7 a late comment on a finding that has been succeeded is raised, and opens no second one', async () => {
  const { plant, day, night, read, operate, supervise, get, inbox } = await oilPlant();
  await supervise('close', { note: 'Topped up' });
  const again = read(64, 7);
  await day.sync(again);
  await supervise('acknowledge', {}, await get(again.requestId), 8);
  await night.sync(operate('comment', 2, { note: 'It is smoking' }));
  const { items } = await plant.console.call(listFindings, { query: { status: 'open' } });
  expect([items.length, await inbox()]).toEqual([1, ['finding_commented']]);
});

test('S7 a fault that returns is a repeat, at the severity that it had', async () => {
  const { day, read, supervise, get, view } = await oilPlant();
  await supervise('rate', { severity: 'high' });
  await supervise('close', { note: 'Seal replaced' });
  const [second, third] = [read(60, 6), read(60, 8)];
  await day.sync(second);
  const repeat = await get(second.requestId);
  expect(repeat).toMatchObject({
    ...{ severity: 'high', attention: 'new' },
    repeats: { id: view.id, severity: 'high', count: 1, closed: { note: 'Seal replaced' } },
  });

  await supervise('rate', { severity: 'low' }, repeat, 7);
  await supervise('close', { note: 'The gauge is off' }, repeat, 7);
  await day.sync(third);
  expect(await get(third.requestId)).toMatchObject({
    severity: 'medium',
    repeats: { id: repeat.id, severity: 'low', count: 2 },
  });
});

test('a fault is no repeat of a slip that was corrected', async () => {
  const { day, read, first, supervise, get } = await oilPlant();
  await day.sync(read(46, 2, { seen: [first.requestId] }, first.round));
  await supervise('close', { note: 'A typo' });
  const real = read(60, 6);
  await day.sync(real);
  expect((await get(real.requestId)).repeats).toBeUndefined();
});

test('S11 tablets carry the last closed findings, and a 0.1.0 tablet is sent none', async () => {
  const { plant, day, night, view } = await oilPlant();
  const ids = Array.from({ length: CLOSED_KEPT + 2 }, () => randomUUID());
  await day.sync(
    ...ids.map((id) => {
      const finding = { id, title: 'Drip', severity: 'low' };
      return newRequest(plant.a.id, 'finding.close', { finding, note: 'Wiped' }, hour(2));
    }),
  );
  async function carried(protocol: number) {
    const body = { cursor: null, requests: [], unsent: 0, protocol };
    const { changes } = await night.call(sync, { body });
    return changes.filter(({ type, row }) => type === 'finding' && row).map(({ key }) => key);
  }
  expect(await carried(PROTOCOL)).toEqual([view.id, ...ids.slice(2)]);
  expect(await carried(1)).toEqual([view.id]);
  expect(await faultsIn(server.deps.db, plant.site.id)).toEqual([]);
});
