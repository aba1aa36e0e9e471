import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { idOfCode } from '../../../shared/equipment/equipment.ts';
import { listFindings } from '../../../shared/findings/api.ts';
import { findingRef } from '../../../shared/findings/finding.ts';
import { startOutage } from '../../../shared/outages/api.ts';
import { previewEquipmentMerge, unmergeEquipment } from '../../../shared/register/api.ts';
import {
  findEquipment,
  getMachine,
  listAnswerNotes,
  listPoints,
  RECENT_READINGS,
} from '../../../shared/register/machine-api.ts';
import { listTasks } from '../../../shared/tasks/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { found } from '../../core/api/route.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { pumpSite } from './testing/pump-site.ts';

const server = await testServer();

async function walkedSite() {
  const site = await pumpSite(server);
  const { console, a, daily } = site;
  const tablet = await site.enrol();
  const confirm = (list: typeof daily, checkId: string, seen: Parameters<typeof newConfirm>[3]) =>
    newConfirm(a.id, newRound(list), checkId, seen);
  const points = async (id: string) => (await console.call(listPoints, { query: { id } })).items;
  return {
    ...{ ...site, tablet, confirm, points },
    read: (list: typeof daily, reading: number, note?: string) =>
      tablet.sync(confirm(list, list.pressure, { value: { reading }, note })),
    pressures: async (id: string) => (await points(id))[1]?.readings.map(({ reading }) => reading),
    open: async (equipmentId: string) =>
      (await console.call(listFindings, { query: { equipmentId, status: 'open' } })).items,
  };
}

test('a merge joins two histories, and undoing it parts them with what came since', async () => {
  const { console, daily, weekly, read, pressures, merge } = await walkedSite();
  await read(daily, 3);
  await read(weekly, 4);
  await merge(weekly.sectionId, daily.sectionId);
  await read(daily, 5);
  await read(weekly, 6);
  expect(await pressures(daily.sectionId)).toEqual([3, 4, 5, 6]);
  expect(await console.call(getMachine, { query: { id: weekly.sectionId } })).toMatchObject({
    entry: { id: daily.sectionId, points: 4 },
    merged: [{ id: weekly.sectionId, checklistIds: [weekly.id] }],
  });

  await console.call(unmergeEquipment, { body: { id: weekly.sectionId } });
  expect(await pressures(daily.sectionId)).toEqual([3, 5]);
  expect(await pressures(weekly.sectionId)).toEqual([4, 6]);
});

test('two open findings on what becomes one point are announced, and both stay open', async () => {
  const { console, daily, weekly, read, merge, open } = await walkedSite();
  await read(daily, 9);
  await read(weekly, 1);
  const before = [...(await open(weekly.sectionId)), ...(await open(daily.sectionId))];

  const body = { ids: [weekly.sectionId], intoId: daily.sectionId };
  expect(await console.call(previewEquipmentMerge, { body })).toMatchObject([
    { name: 'Seal', outcome: 'joined', openFindings: 0 },
    { name: 'Pressure', outcome: 'joined', openFindings: 2, limitsDiffer: false },
    { name: 'Temperature', outcome: 'unit' },
    { name: 'Temperature', outcome: 'unit' },
  ]);
  await merge(weekly.sectionId, daily.sectionId);
  expect(await open(daily.sectionId)).toEqual(before);

  await read(weekly, 1);
  await read(daily, 9);
  expect((await open(daily.sectionId)).map(({ timesSeen }) => timesSeen)).toEqual([2, 2]);
});

test('a preview says why each point stays apart, and changes nothing', async () => {
  const { console, publish, daily, list } = await pumpSite(server);
  const check = (label: string, more: object = { kind: 'status' }) => ({
    id: randomUUID(),
    label,
    ...more,
  });
  const checks = [
    ...[check('Seal'), check('seal'), check('Oil'), check('Temperature', { kind: 'text' })],
    check('PRESSURE', { kind: 'reading', unit: 'bar', normal: { max: 6 } }),
  ];
  const section = { id: randomUUID(), title: 'Pump', checks };
  await publish({ title: 'Monthly', sections: [section] });
  const before = await list();

  const body = { ids: [section.id], intoId: daily.sectionId };
  const points = await console.call(previewEquipmentMerge, { body });
  expect(points.map(({ name, outcome }) => `${name.toLowerCase()} ${outcome}`).sort()).toEqual([
    ...['oil alone', 'pressure joined', 'seal twin', 'seal twin', 'seal twin'],
    ...['temperature kind', 'temperature kind'],
  ]);
  expect(points.filter(({ limitsDiffer }) => limitsDiffer)).toHaveLength(1);
  expect(await list()).toEqual(before);
});

test('a point keeps its last answer through many rounds that passed it by', async () => {
  const { console, daily, tablet, confirm, points, a } = await walkedSite();
  const readings = Array.from({ length: RECENT_READINGS + 5 }, (_, n) => 3 + n / 10);
  await tablet.sync(
    confirm(daily, daily.seal, { value: { status: 'fail' } }),
    ...readings.map((reading) => confirm(daily, daily.pressure, { value: { reading } })),
  );
  const outage = { checklistId: daily.id, sectionId: daily.sectionId, checkIds: [daily.seal] };
  await console.call(startOutage, {
    body: { ...outage, reason: 'Leak', untilMs: Date.now() + DAY_MS },
  });

  const [seal, pressure, temperature] = await points(daily.sectionId);
  expect(seal).toMatchObject({
    latest: { confirms: [{ abnormal: 'failed', by: { name: a.name } }] },
    checks: [{ title: 'Daily', outage: { reason: 'Leak' } }],
  });
  expect(pressure?.readings.map(({ reading }) => reading)).toEqual(readings.slice(5));
  expect(pressure?.checks[0]?.outage).toBeUndefined();
  expect(temperature?.latest).toBeUndefined();

  const query = { id: daily.sectionId, limit: 2, before: 2 };
  expect(await console.call(listPoints, { query })).toEqual({ items: [temperature], next: null });
});

test("a machine's notes and parts are those of its own checks and findings", async () => {
  const { console, daily, weekly, read, open, tablet, a, merge } = await walkedSite();
  await read(daily, 9, 'Noisy');
  await read(daily, 4);
  await read(daily, 4, '');
  await read(weekly, 4, 'Greased');
  const finding = findingRef(found((await open(daily.sectionId))[0]));
  await tablet.sync(newRequest(a.id, 'task.open', { finding, sku: 'SEAL-25', quantity: 1 }));

  const notes = async (id: string) =>
    (await console.call(listAnswerNotes, { query: { id } })).items.map(
      ({ confirms }) => confirms[0]?.note,
    );
  const parts = async (equipmentId: string) =>
    (await console.call(listTasks, { query: { equipmentId } })).items.map(({ task }) => task.sku);
  expect(await notes(weekly.sectionId)).toEqual(['Greased']);
  expect(await parts(weekly.sectionId)).toEqual([]);
  await merge(daily.sectionId, weekly.sectionId);
  expect(await notes(weekly.sectionId)).toEqual(['Greased', 'Noisy']);
  expect(await parts(weekly.sectionId)).toEqual(['SEAL-25']);
});

test('a machine is found by a check or a code, with its places and what is in it', async () => {
  const { console, daily, add, edit } = await pumpSite(server);
  const find = async (query: Record<string, string>) =>
    (await console.call(findEquipment, { query })).entry?.id;
  expect(await find({ checklistId: daily.id, checkId: daily.seal })).toBe(daily.sectionId);
  expect(await find({ code: 'b-1' })).toBe(idOfCode('B-1'));
  expect(await find({ code: 'B-2' })).toBeUndefined();

  const room = await add('Room', { parentId: await add('Building') });
  await edit(daily.sectionId, { parentId: room });
  await add('Motor', { parentId: daily.sectionId });
  expect(await console.call(getMachine, { query: { id: daily.sectionId } })).toMatchObject({
    places: [{ name: 'Building' }, { name: 'Room' }],
    inside: [{ name: 'Motor' }],
  });
});
