import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findingStores } from '../../server/features/findings/store.ts';
import { roundStores } from '../../server/features/rounds/store.ts';
import { newConfirm, newRequest, newRound } from '../../server/testing/client.ts';
import { faultsIn } from '../../server/testing/faults.ts';
import { testServer } from '../../server/testing/server.ts';
import { checksOf } from '../../shared/checklists/checklist.ts';
import { changeChecks } from '../../shared/checklists/edit.ts';
import type { Value } from '../../shared/checklists/value.ts';
import { criticalIn, findingRef } from '../../shared/findings/finding.ts';
import { submitRequests } from '../../shared/protocol/api.ts';
import { linesOf } from '../../shared/rounds/lines.ts';
import { readLink } from '../../web/store/link.ts';
import { UrgentQueue } from '../../web/sync/urgent-queue.ts';
import { gatherSheet } from '../../web/tablet/handover/gather.ts';
import { boilerHouse } from './boiler.ts';
import { BOILER, contentOf } from './table.ts';

const server = await testServer();

test('S14: the last input opens findings offline, and the server opens the same ones', async () => {
  const { ana, plant, findings } = await boilerHouse(server);
  await ana.type('Return', 60.1);
  await ana.type('Flue', 190);
  expect(ana.findings().open).toEqual([]);
  const requestId = await ana.type('Flow', 85.3);

  const offline = ana.findings();
  expect([...offline.untold.values()]).toEqual(['new', 'new']);
  expect(offline.stateOf(requestId)).toBe('on_tablet');
  expect(gatherSheet(ana.screen(), Date.now()).findings.total).toBe(2);
  await ana.drain();
  const stored = await findings();
  expect(stored.map(({ id }) => id).sort()).toEqual([...offline.byId.keys()].sort());
  const opened = { requestId, by: { name: plant.a.name } };
  expect(stored).toMatchObject([
    { title: 'Flue', opened, sightings: [{ value: { reading: 190 }, normal: { max: 185.3 } }] },
    {
      title: 'Delta T',
      opened,
      sightings: [{ value: { reading: 25.2 }, unit: 'K', abnormal: 'high' }],
    },
  ]);
  expect(await faultsIn(server.deps.db, plant.site.id)).toEqual([]);
});

test('S14: inputs from two tablets give it in the name of the later, whichever arrives last', async () => {
  const { ana, ben, plant, findings } = await boilerHouse(server);
  await ana.type('Flow', 90);
  const requestId = await ben.type('Return', 45);
  await ben.drain();
  expect(await findings()).toEqual([]);
  await ana.drain();
  expect(await findings()).toMatchObject([
    { severity: 'high', opened: { requestId, by: { name: plant.b.name } } },
  ]);
});

test('S14: a note, a correction and the next round all go to one finding', async () => {
  const { ana, ben, checklist, findings } = await boilerHouse(server);
  await ana.type('Flow', 85);
  await ana.type('Return', 60);
  await ana.drain();
  await ben.drain();
  await ben.type('Flow', 85, { note: 'Pump is noisy' });
  await ben.drain();
  expect(await findings()).toMatchObject([
    { timesSeen: 1, attention: 'new', sightings: [{}, { note: 'Pump is noisy' }] },
  ]);

  await ana.drain();
  await ana.type('Return', 70);
  const corrected = { from: { reading: 25 }, to: { reading: 15 } };
  expect(ana.findings().open).toMatchObject([{ corrected }]);
  await ana.drain();
  expect(await findings()).toMatchObject([{ corrected }]);

  const next = newRound(checklist);
  await ana.type('Flow', 95, {}, next);
  await ana.type('Return', 50, {}, next);
  await ana.drain();
  const [finding, ...others] = await findings();
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ timesSeen: 2, severity: 'high', attention: 'worsened' });
  expect(finding?.corrected).toBeUndefined();
});

test('S14: a relative limit follows the other reading, and says nothing twice', async () => {
  const { ana, findings } = await boilerHouse(server);
  await ana.type('Flow', 80);
  await ana.type('Flue', 190);
  await ana.type('Flow', 95);
  await ana.drain();
  const reading = { reading: 190 };
  expect(await findings()).toMatchObject([{ corrected: { from: reading, to: reading } }]);

  await ana.type('Flue', 260);
  await ana.drain();
  expect(await findings()).toMatchObject([
    { severity: 'high', sightings: [{ value: reading }, { value: { reading: 260 } }] },
  ]);
});

test.each([
  ['a retest that is still critical', 'Delta T', 'Return', 45],
  ['an input that is not running', 'Delta T', 'Return', { unavailable: 'not_running' }],
  ['an input that is unticked', 'Delta T', 'Return', null],
  ['a retest beyond its relative limit alone', 'Flue', 'Flue', 200],
] as const)(
  'S14: %s puts nothing right, and a normal one then does',
  async (_, title, input, given) => {
    const { ana, plant, findings } = await boilerHouse(server);
    await ana.type('Flow', 90);
    await ana.type(input, input === 'Flue' ? 260 : 40);
    await ana.drain();
    async function onBothSides() {
      const offline = ana.findings().open;
      await ana.drain();
      return [...offline, ...(await findings())].map((finding) => ({
        title: finding.title,
        critical: !!criticalIn(finding),
        to: finding.corrected?.to,
      }));
    }

    await ana.type(input, given);
    const standing = { title, critical: title === 'Delta T', to: undefined };
    expect(await onBothSides()).toEqual([standing, standing]);
    await ana.type(input, 80);
    const corrected = { title, critical: false, to: { reading: title === 'Flue' ? 80 : 10 } };
    expect(await onBothSides()).toEqual([corrected, corrected]);
    expect(await faultsIn(server.deps.db, plant.site.id)).toEqual([]);
  },
);

test('S14: a reading is not put right by taking away its limit, or by giving it again', async () => {
  const { ana } = await boilerHouse(server);
  for (const [label, given] of [
    ['Flow', 80],
    ['Flue', 190],
    ['Flue', null],
    ['Flue', 190],
    ['Flue', 260],
    ['Flue', 195],
    ['Flow', { unavailable: 'cannot_read' }],
  ] as const) {
    await ana.type(label, given);
    expect(ana.findings().open.filter(({ corrected }) => corrected)).toEqual([]);
  }
  await ana.type('Flow', 100);
  expect(ana.findings().open).toMatchObject([{ corrected: { to: { reading: 195 } } }]);
});

test('S14: what one side of a conflict saw opens a finding, and sides are never mixed', async () => {
  const { ana, ben, findings } = await boilerHouse(server);
  await ana.type('Flow', 80);
  await ana.type('Return', 70);
  await ana.drain();
  // With Ana's Return this would be 25, which nobody saw.
  await ben.type('Flow', 95);
  await ben.drain();
  expect(await findings()).toEqual([]);

  const other = await boilerHouse(server);
  for (const [tablet, back] of [
    [other.ana, 70],
    [other.ben, 50],
  ] as const) {
    await tablet.type('Flow', 80);
    await tablet.type('Return', back);
    await tablet.drain();
  }
  expect(await other.findings()).toMatchObject([{ sightings: [{ value: { reading: 30 } }] }]);
  await other.ben.type('Return', 70);
  await other.ben.drain();
  expect(await other.findings()).toMatchObject([{ corrected: { to: { reading: 10 } } }]);
});

test('S14: a calculated reading that does not apply opens no finding until it does', async () => {
  const content = contentOf(BOILER);
  const [delta, firing] = [2, 5].map((at) => checksOf(content)[at]?.id ?? '') as [string, string];
  const appliesWhen = { answer: { checkId: firing, isOneOf: ['ok'] } };
  const gated = changeChecks(content, new Set([delta]), (check) => ({ ...check, appliesWhen }));
  const { ana, findings } = await boilerHouse(server, gated);
  await ana.type('Firing', { unavailable: 'not_running' });
  await ana.type('Flow', 30);
  await ana.type('Return', 29);
  await ana.drain();
  expect(await findings()).toEqual([]);
  await ana.type('Firing', { status: 'ok' });
  await ana.drain();
  expect(await findings()).toMatchObject([{ title: 'Delta T', sightings: [{ abnormal: 'low' }] }]);
});

test('S14: an input that was read in another unit gives no number', async () => {
  const { ana, ben, plant, checklist, round, id, findings, record } = await boilerHouse(server);
  await ana.type('Flow', 85);
  await ana.drain();
  const inFahrenheit = changeChecks(checklist, new Set([id('Flow'), id('Return')]), (check) => ({
    ...check,
    unit: '°F',
  }));
  const second = await plant.publish(inFahrenheit, checklist.id, 1);
  await ben.drain();
  await ben.type('Return', 150, {}, { ...newRound(second), id: round.id });
  await ben.drain();
  expect(await findings()).toEqual([]);
  expect(linesOf(await record())[0]?.[2]?.worked?.lack).toEqual({
    why: 'other_unit',
    name: 'Flow',
  });
});

test('S14: a paper round is in the name of its observer, also once that is put right', async () => {
  const { plant, round, id, findings } = await boilerHouse(server);
  const observedAtMs = Date.now() - 60_000;
  async function typeIn(observedBy: string, earlier: string[] = []) {
    const requests = Object.entries({ Flow: 85, Return: 60 }).map(([label, reading], at) => {
      const [paper, seen] = [{ observedBy, observedAtMs }, earlier.slice(at, at + 1)];
      return newRequest(null, 'confirm', {
        round,
        checkId: id(label),
        value: { reading },
        seen,
        paper,
      });
    });
    await plant.console.call(submitRequests, { body: { requests } });
    return requests.map(({ requestId }) => requestId);
  }
  await typeIn('Chen', await typeIn('Cheng'));
  const stored = await findings();
  expect(stored).toMatchObject([{ timesSeen: 1, opened: { paper: { observedBy: 'Chen' } } }]);
  expect(JSON.stringify(stored)).not.toContain('Cheng');
});

test('only a batch with an input of a formula reads anything more', async () => {
  const { plant, round, id } = await boilerHouse(server);
  const tablet = await plant.enrol();
  const loads = [...Object.values(roundStores), findingStores.finding].flatMap((store) =>
    'load' in store ? vi.spyOn(store, 'load') : [],
  );
  onTestFinished(() => {
    for (const load of loads) load.mockRestore();
  });
  async function tablesRead(label: string, value: Value) {
    for (const load of loads) load.mockClear();
    await tablet.sync(newConfirm(plant.a.id, round, id(label), { value }));
    return loads.flatMap(({ mock }) => mock.calls).length;
  }
  // The answer, its round and its checklist; then also the other inputs.
  expect(await tablesRead('Firing', { status: 'ok' })).toBe(3);
  expect(await tablesRead('Flow', { reading: 80 })).toBe(4);
});

test('V2: a 0.1.0 tablet is sent no calculated check, and its inputs open the finding', async () => {
  const { plant, checklist, round, id, findings } = await boilerHouse(server);
  const old = await plant.enrol();
  const { changes } = await old.sync();
  const sent = changes.find(({ key }) => key === `${checklist.id}/1`);
  const row = sent?.type === 'checklistVersion' ? sent.row : undefined;
  expect(row && checksOf(row).map(({ label }) => label)).toEqual([
    'Flow',
    'Return',
    'Flue',
    'Firing',
  ]);
  expect(row?.digest).toBe(checklist.digest);

  const read = (label: string, reading: number) =>
    newConfirm(plant.a.id, round, id(label), { value: { reading } });
  const { receipts } = await old.sync(read('Flow', 85), read('Return', 60), read('Delta T', 10));
  expect(receipts.map(({ reason }) => reason)).toEqual([undefined, undefined, 'wrong_value']);
  expect(await findings()).toMatchObject([{ title: 'Delta T' }]);
});

test('T7: an input that makes a calculated reading abnormal goes first, with the others', async () => {
  const { ana, plant, checklist } = await boilerHouse(server);
  const goFirst = async () => {
    const link = await readLink(ana.store);
    const entries = link ? await new UrgentQueue(ana.store).next(link, () => true) : [];
    return entries.map(({ request }) => request.requestId);
  };
  const quiet = newRound(checklist);
  await ana.type('Flow', 80, {}, quiet);
  await ana.type('Return', 70, {}, quiet);
  const opener = await ana.type('Firing', { status: 'ok' });
  const flow = await ana.type('Flow', 85);
  await ana.type('Flue', 150);
  expect(await goFirst()).toEqual([]);
  const back = await ana.type('Return', 60);
  expect(await goFirst()).toEqual([opener, flow, back]);

  // The other input is now in the replica, and a close stays ahead of the fault's return.
  await ana.drain();
  const [finding] = ana.findings().open.map(findingRef);
  const body = { finding, note: 'Bled' };
  await ana.record({ operatorId: plant.a.id }, [{ kind: 'finding.close', body }]);
  const worse = await ana.type('Return', 55);
  expect(await goFirst()).toEqual([expect.any(String), worse]);
});

test('S14: after any taps on two tablets, the finding says what the round page shows', async () => {
  const step = fc.record({
    isAna: fc.boolean(),
    input: fc.constantFrom<[string, number | null]>(
      ...([
        ['Flow', 80],
        ['Flow', 95],
        ['Return', 70],
        ['Return', 65],
        ['Return', null],
      ] as [string, number | null][]),
    ),
    sends: fc.boolean(),
  });
  const { ana, ben, plant, checklist, id, findings } = await boilerHouse(server);
  const steps = fc.array(step, { minLength: 4, maxLength: 9 });
  let abnormalCount = 0;
  for (const taps of fc.sample(steps, { seed: 16, numRuns: 15 })) {
    const round = newRound(checklist);
    for (const { isAna, input, sends } of taps) {
      const tablet = isAna ? ana : ben;
      await tablet.type(...input, {}, round);
      if (sends) await tablet.drain();
    }
    for (const tablet of [ana, ben, ana]) await tablet.drain();
    // Ana keeps what is on record, which settles any conflict.
    const values = ['Flow', 'Return'].map(
      (label) => ana.screen().answer(round.id, id(label)).value,
    );
    await ana.type('Flow', values[0] ?? null, {}, round);
    await ana.type('Return', values[1] ?? null, {}, round);
    await ana.drain();

    const [flow, back] = values.map((value) => (value && 'reading' in value ? value.reading : NaN));
    const delta = (flow ?? NaN) - (back ?? NaN);
    const [finding, ...others] = await findings();
    const last = finding?.sightings.findLast(({ roundId }) => roundId === round.id);
    expect(others).toEqual([]);
    if (delta > 20) {
      abnormalCount++;
      expect(last?.value).toEqual({ reading: delta });
      expect(finding?.corrected).toBeUndefined();
    } else if (last && delta <= 20) expect(finding?.corrected?.roundId).toBe(round.id);
  }
  expect(abnormalCount).toBeGreaterThan(2);
  expect(await faultsIn(server.deps.db, plant.site.id)).toEqual([]);
});
