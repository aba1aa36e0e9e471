import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { idOfCode, MAX_ENTRIES } from '../../../shared/equipment/equipment.ts';
import { sync } from '../../../shared/protocol/api.ts';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { listTrail } from '../../../shared/records/api.ts';
import {
  addEquipment,
  editEquipment,
  removeEquipment,
  removeTag,
  unmergeEquipment,
} from '../../../shared/register/api.ts';
import { MAX_DEPTH } from '../../../shared/register/faults.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { testServer } from '../../testing/server.ts';
import { saveEntries } from './save-entries.ts';
import { pumpSite } from './testing/pump-site.ts';

const server = await testServer();
const refused = (code: string) => ({ code });

test('a site that has stored nothing lists its sections and codes', async () => {
  const { list, daily, weekly } = await pumpSite(server);
  expect(await list()).toEqual(
    expect.arrayContaining([
      { id: daily.sectionId, name: 'Feed pump', points: 3, checklistIds: [daily.id] },
      { id: weekly.sectionId, name: 'Feed pump', points: 3, checklistIds: [weekly.id] },
      { id: idOfCode('B-1'), name: 'Boiler', code: 'B-1', points: 1, checklistIds: [daily.id] },
    ]),
  );
});

test('the audit trail says what each change did', async () => {
  const { console, add, edit, merge, daily, weekly } = await pumpSite(server);
  const house = await add('Boiler house', { code: 'BH' });
  await edit(idOfCode('B-1'), { type: 'Steam boiler', parentId: house });
  await merge(weekly.sectionId, daily.sectionId);
  await console.call(unmergeEquipment, { body: { id: weekly.sectionId } });

  const { items } = await console.call(listTrail, { query: { kind: 'equipment' } });
  expect(items.reverse().map((each) => [each.type, each.subjectName, each.about])).toEqual([
    ['equipment.added', 'Boiler house', 'Code: not set → BH'],
    [
      'equipment.changed',
      'Boiler',
      'Type: not set → Steam boiler · Place: not set → Boiler house (BH)',
    ],
    ['equipment.added', 'Feed pump', ''],
    ['equipment.merged', 'Feed pump', 'Merged into: not set → Feed pump'],
    ['equipment.unmerged', 'Feed pump', 'Merged into: Feed pump → not set'],
  ]);
});

test('a changed code keeps the checks that name the old one', async () => {
  const { console, edit, entry, add } = await pumpSite(server);
  const id = idOfCode('B-1');
  await edit(id, { code: 'BLR-01' });
  await edit(id, { code: 'BLR-1' });
  expect(await entry(id)).toMatchObject({ code: 'BLR-1', tags: ['B-1', 'BLR-01'], points: 1 });

  const drop = (tag: string) => console.call(removeTag, { body: { id, tag } });
  await expect(drop('b-1')).rejects.toMatchObject(refused('code_in_use'));
  await expect(add('Other', { code: 'blr-01' })).rejects.toMatchObject(refused('code_taken'));
  await drop('BLR-01');
  await add('Other', { code: 'BLR-01' });
});

test('an entry that was edited stays the same machine when its checks are given a code', async () => {
  const { edit, entry, merge, publish, list, daily, weekly } = await pumpSite(server);
  await edit(daily.sectionId, { type: 'Pump' });
  await merge(weekly.sectionId, daily.sectionId);
  const { length } = await list();
  for (const version of [weekly, daily]) {
    const sections = version.sections.map((section) => ({
      ...section,
      checks: section.checks.map((check) => ({ equipmentCode: 'P-1', ...check })),
    }));
    await publish({ title: version.title, sections }, version.id, 1);
    expect(await list()).toHaveLength(length);
  }
  expect(await entry(daily.sectionId)).toMatchObject({ code: 'P-1', type: 'Pump', points: 4 });
});

test('no entry takes a code that only a checklist has', async () => {
  const { edit, daily } = await pumpSite(server);
  await expect(edit(daily.sectionId, { code: 'ｂ-1 ' })).rejects.toMatchObject({
    code: 'code_taken',
    detail: expect.stringContaining('both Boiler and Feed pump'),
  });
});

test('loops and a tree too deep are refused, also where they come from a move or a merge', async () => {
  const { add, edit, merge } = await pumpSite(server);
  const top = await add('Level 1');
  let bottom = top;
  for (let level = 2; level <= MAX_DEPTH; level++)
    bottom = await add(`Level ${level}`, { parentId: bottom });
  const other = await add('Other');

  const [loop, deep] = [refused('equipment_loop'), refused('equipment_too_deep')];
  await expect(edit(top, { parentId: top })).rejects.toMatchObject(loop);
  await expect(edit(top, { parentId: bottom })).rejects.toMatchObject(loop);
  await expect(merge(top, bottom)).rejects.toMatchObject(loop);
  await expect(add('Deeper', { parentId: bottom })).rejects.toMatchObject(deep);
  await expect(edit(top, { parentId: other })).rejects.toMatchObject(deep);
  await expect(edit(other, { parentId: randomUUID() })).rejects.toMatchObject(refused('not_found'));
});

test('saving refuses a loop of merges, a shared tag and too many entries', async () => {
  const { site, list } = await pumpSite(server);
  const save = (entries: Parameters<typeof saveEntries>[1]) =>
    writeSite(server.deps, site.id, SYSTEM, (write) => saveEntries(write, entries));
  const [a, b] = [
    { id: randomUUID(), name: 'A' },
    { id: randomUUID(), name: 'B' },
  ];
  const before = await list();

  const merges = [
    { ...a, mergedInto: b.id },
    { ...b, mergedInto: a.id },
  ];
  await expect(save(merges)).rejects.toMatchObject(refused('equipment_loop'));
  const tagged = [
    { ...a, code: 'X' },
    { ...b, tags: ['x'] },
  ];
  await expect(save(tagged)).rejects.toMatchObject(refused('code_taken'));
  const many = Array.from({ length: MAX_ENTRIES + 1 }, (_, n) => ({ id: `e-${n}`, name: 'E' }));
  await expect(save(many)).rejects.toMatchObject(refused('register_full'));
  expect(await list()).toEqual(before);

  expect((await save(many.slice(0, 450))).steps).toHaveLength(450);
  expect((await save(many.slice(0, 450))).steps).toEqual([]);
});

test("a stale edit keeps a colleague's change, or is refused whole where they meet", async () => {
  const { console, edit, entry, merge, daily, weekly } = await pumpSite(server);
  const id = daily.sectionId;
  await edit(id, { type: 'Pump' }, { type: null });
  await edit(id, { name: 'Feed pump 1' }, { name: 'Feed pump' });
  // The same again, as after a lost response.
  await edit(id, { name: 'Feed pump 1' }, { name: 'Feed pump' });

  const edits = [weekly.sectionId, id].map((id) => ({
    id,
    from: { type: null },
    to: { type: 'Fan' },
  }));
  const late = console.call(editEquipment, { body: { edits } });
  await expect(late).rejects.toMatchObject(refused('stale'));
  expect(await entry(id)).toMatchObject({ name: 'Feed pump 1', type: 'Pump' });
  expect(await entry(weekly.sectionId)).not.toHaveProperty('type');

  await merge(weekly.sectionId, id);
  await expect(edit(weekly.sectionId, { name: 'X' })).rejects.toMatchObject(refused('stale'));
});

test('an entry that is added twice under one id is there once', async () => {
  const { console, list } = await pumpSite(server);
  const body = { id: randomUUID(), name: 'Softener', code: 'S-1' };
  await console.call(addEquipment, { body });
  await console.call(addEquipment, { body });
  expect((await list()).filter(({ code }) => code === 'S-1')).toHaveLength(1);
});

test('only what no check names and holds nothing is removed, and tablets drop it', async () => {
  const { console, add, entry, enrol, daily } = await pumpSite(server);
  const remove = (...ids: string[]) => console.call(removeEquipment, { body: { ids } });
  const room = await add('Room', { code: 'R' });
  const fan = await add('Fan', { parentId: room });
  const tablet = await enrol();
  const pull = (cursor: string | null) =>
    tablet.call(sync, { body: { protocol: PROTOCOL, cursor, requests: [] } });
  const { cursor } = await pull(null);

  for (const id of [room, daily.sectionId, idOfCode('B-1')])
    await expect(remove(id)).rejects.toMatchObject(refused('equipment_in_use'));
  await remove(room, fan);
  expect(await entry(room)).toBeUndefined();
  expect((await pull(cursor)).changes).toMatchObject([
    { type: 'equipment', row: null },
    { type: 'equipment', row: null },
  ]);
  await add('New room', { code: 'R' });
});
