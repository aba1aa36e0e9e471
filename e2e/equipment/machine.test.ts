import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { wordsIn } from '../../server/core/words.ts';
import { testServer } from '../../server/testing/server.ts';
import { retireChecklist } from '../../shared/checklists/api.ts';
import { type Check, type ChecklistVersion, checksOf } from '../../shared/checklists/checklist.ts';
import { idOfCode } from '../../shared/equipment/equipment.ts';
import { listHandovers } from '../../shared/handover/api.ts';
import { equipmentOfTag } from '../../shared/tags/tag.ts';
import { DAY_MS } from '../../shared/time.ts';
import { equipmentOfFinding, lastOfPoint } from '../../web/tablet/equipment/machine.ts';
import { roundsHere } from '../../web/tablet/equipment/rounds-here.ts';
import { searchEquipment } from '../../web/tablet/equipment/search.ts';
import { livePoints, viewEquipment } from '../../web/tablet/equipment/view.ts';
import { viewFindings } from '../../web/tablet/findings/view.ts';
import { gatherSheet } from '../../web/tablet/handover/gather.ts';
import { attachIntent } from '../../web/tablet/tags/intents.ts';
import { roundRef } from '../../web/view/rounds.ts';
import { realTablet } from '../recovery/plant.ts';

const server = await testServer();

async function pumps() {
  const plant = await server.plant();
  function listOf(equipmentCode: string, max: number) {
    const check = {
      id: randomUUID(),
      kind: 'reading' as const,
      label: 'Pressure',
      normal: { max },
    };
    const section = { id: randomUUID(), title: `Pump ${equipmentCode}` };
    const sections = [{ ...section, checks: [{ ...check, equipmentCode }] }];
    return plant.publish({ title: `Up to ${max}`, sections });
  }
  const lists = [await listOf('P-1', 5), await listOf('P-1', 9), await listOf('P-10', 5)] as const;
  return { plant, lists, tablet: await realTablet(plant.console) };
}

test("a point's last reading is judged by the list that it was read on", async () => {
  const { plant, lists, tablet } = await pumps();
  async function lastAfter(list: ChecklistVersion, reading: number) {
    const body = { round: roundRef(randomUUID(), list), checkId: found(checksOf(list)[0]).id };
    await tablet.tap(plant.a.id, {
      kind: 'confirm',
      body: { ...body, value: { reading }, seen: [] },
    });
    return lastOfPoint(tablet.screen(), found(livePoints(tablet.screen(), idOfCode('P-1'))[0]));
  }
  expect(await lastAfter(lists[0], 6)).toMatchObject({ verdict: { abnormal: 'high' } });
  expect(await lastAfter(lists[1], 7)).toMatchObject({
    ...{ value: { reading: 7 }, trend: [6, 7] },
    verdict: { abnormal: undefined },
  });
});

test('a calculated point, and one whose limit is relative, are judged as in their round', async () => {
  const plant = await server.plant();
  const [flow, back] = [randomUUID(), randomUUID()];
  const checks: Check[] = [
    { id: flow, kind: 'reading', label: 'Flow' },
    { id: back, kind: 'reading', label: 'Return', normal: { maxFormula: [{ checkId: flow }] } },
    {
      ...{ id: randomUUID(), kind: 'calculated', label: 'Drop', normal: { min: 5 } },
      formula: [{ checkId: flow }, { checkId: back }, { op: '-', count: 2 }],
    },
  ];
  const section = { id: randomUUID(), title: 'Boiler', checks };
  const round = roundRef(
    randomUUID(),
    await plant.publish({ title: 'Daily', sections: [section] }),
  );
  const tablet = await realTablet(plant.console);
  for (const [checkId, reading] of [
    [flow, 70],
    [back, 72],
  ] as const)
    await tablet.tap(plant.a.id, {
      kind: 'confirm',
      body: { round, checkId, value: { reading }, seen: [] },
    });
  const points = livePoints(tablet.screen(), section.id);
  expect(points.map((point) => lastOfPoint(tablet.screen(), point))).toMatchObject([
    { value: { reading: 70 }, verdict: { abnormal: undefined } },
    { value: { reading: 72 }, verdict: { abnormal: 'high' } },
    { value: { reading: -2 }, verdict: { abnormal: 'low' } },
  ]);
});

test("a machine's page leads into an unscheduled round that asks about it, or starts one", async () => {
  const { plant, lists, tablet } = await pumps();
  function here() {
    const checks = livePoints(tablet.screen(), idOfCode('P-1')).flatMap((point) => point.checks);
    const { unfinished, toStart } = roundsHere(tablet.screen(), checks, Date.now());
    return { unfinished: unfinished.map(({ id }) => id), toStart: toStart.sort() };
  }
  const [round, other] = [roundRef(randomUUID(), lists[0]), roundRef(randomUUID(), lists[2])];
  for (const each of [round, other])
    await tablet.tap(plant.a.id, { kind: 'sign', body: { round: each, finishes: false } });
  expect(here()).toEqual({ unfinished: [round.id], toStart: [lists[1].id] });
  await tablet.tap(plant.a.id, { kind: 'sign', body: { round, finishes: true } });
  expect(here()).toEqual({ unfinished: [], toStart: [lists[0].id, lists[1].id].sort() });
});

test("a new meter is on its shift's handover, and not on a later one", async () => {
  const plant = await server.plant();
  const check: Check = { id: randomUUID(), kind: 'reading', label: 'Gas', meter: true };
  const sections = [{ id: randomUUID(), title: 'Intake', checks: [check] }];
  const round = roundRef(randomUUID(), await plant.publish({ title: 'Daily', sections }));
  const tablet = await realTablet(plant.console);
  const replaced = { final: 48_750, start: 0 };
  await tablet.tap(plant.a.id, {
    kind: 'confirm',
    body: { round, checkId: check.id, value: { reading: 35 }, replaced, seen: [] },
  });
  expect(gatherSheet(tablet.screen(), Date.now() + 2 * DAY_MS).newMeters).toBeUndefined();

  const sheet = gatherSheet(tablet.screen(), Date.now());
  await tablet.tap(plant.a.id, { kind: 'handover.give', body: { note: '', sheet } });
  await tablet.drain();
  expect((await plant.console.call(listHandovers)).items).toMatchObject([
    { sheet: { newMeters: { items: [{ title: 'Intake: Gas', replaced }], total: 1 } } },
  ]);
});

test("a search leaves out a retired checklist's machines", async () => {
  const { plant, lists, tablet } = await pumps();
  const codes = () => searchEquipment(tablet.screen(), 'en', 'p1')?.map(({ code }) => code);
  expect(codes()).toEqual(['P-1', 'P-10']);
  const params = { checklistId: lists[2].id };
  await plant.console.call(retireChecklist, { params, body: { retired: true } });
  await tablet.drain();
  expect(codes()).toEqual(['P-1']);
});

test('two tablets each use the tag that they attached offline, and then agree', async () => {
  const { plant, tablet: first } = await pumps();
  const second = await realTablet(plant.console);
  for (const [tablet, code] of [
    [first, 'P-1'],
    [second, 'P-10'],
  ] as const) {
    const machine = found(viewEquipment(tablet.screen()).withCode(code));
    await tablet.tap(plant.a.id, attachIntent(wordsIn('en'), 'A7', machine));
  }
  const named = () =>
    [first, second].map((each) => equipmentOfTag(viewEquipment(each.screen()), 'a7')?.code);
  expect(named()).toEqual(['P-1', 'P-10']);

  await first.drain();
  await second.drain();
  expect(named()).toEqual(['P-1', 'P-1']);
  const told = found(viewFindings(second.screen()).open[0]);
  expect(equipmentOfFinding(viewEquipment(second.screen()), told)?.code).toBe('P-10');
});
