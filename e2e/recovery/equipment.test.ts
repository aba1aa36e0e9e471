import { expect, test } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { pumpSite } from '../../server/features/register/testing/pump-site.ts';
import { faultsIn } from '../../server/testing/faults.ts';
import { idOfCode } from '../../shared/equipment/equipment.ts';
import { listEquipment } from '../../shared/register/api.ts';
import { getRecovery } from '../../shared/restores/api.ts';
import { viewRegister } from '../../web/view/register.ts';
import { admitAll, losableServer, realTablet } from './plant.ts';

const server = await losableServer();
const newServer = await losableServer();
const BOILER = idOfCode('B-1');

async function boilerHouse() {
  const plant = await server.plant();
  const site = await pumpSite({ plant: async () => plant });
  const tablet = await realTablet(plant.console);
  const other = await realTablet(plant.console, 'Tablet 2');
  const sorted = async (console = plant.console) =>
    (await console.call(listEquipment)).sort((a, b) => a.id.localeCompare(b.id));
  return { ...site, tablet, other, sorted, restore: await plant.backUp() };
}

test('R1: entries, moves, codes and merges come back, and a stale tablet undoes none', async () => {
  const {
    console,
    site,
    tablet,
    other: stale,
    restore,
    add,
    edit,
    merge,
    daily,
    weekly,
    sorted,
  } = await boilerHouse();
  await edit(BOILER, { type: 'Boiler' });
  await stale.drain();
  await edit(BOILER, { code: 'BLR-1', parentId: await add('Boiler house') });
  await merge(weekly.sectionId, daily.sectionId);
  await tablet.drain();
  const before = await sorted();

  await restore();
  expect(await sorted()).not.toEqual(before);
  for (const each of [stale, tablet, stale]) await each.drain();
  expect(await sorted()).toEqual(before);
  expect(viewRegister(stale.screen()).get(weekly.sectionId)?.id).toBe(daily.sectionId);
  expect(await console.call(getRecovery)).toMatchObject({ equipmentReturned: 4 });
  expect(await faultsIn(server.deps.db, site.id)).toEqual([]);
});

test('R1: what was redone since stands, with no loop and no code twice', async () => {
  const { tablet, restore, add, edit, merge, entry, daily, weekly } = await boilerHouse();
  const lost = await add('Softener', { code: 'S-1' });
  await edit(BOILER, { name: 'Renamed before' });
  await merge(weekly.sectionId, daily.sectionId);
  await tablet.drain();

  await restore();
  const again = await add('Water softener', { code: 's-1' });
  await edit(BOILER, { name: 'Renamed since' });
  await merge(daily.sectionId, weekly.sectionId);
  await tablet.drain();
  expect(await entry(BOILER)).toMatchObject({ name: 'Renamed since' });
  expect(await entry(lost)).toEqual(expect.objectContaining({ mergedInto: again }));
  expect(viewRegister(tablet.screen()).withCode('S-1')?.id).toBe(again);
  expect(await entry(weekly.sectionId)).toMatchObject({ points: 4 });
});

test("R1: a tag that is attached first keeps no console's edit from coming back", async () => {
  const { tablet, other, restore, edit, entry, a } = await boilerHouse();
  await edit(BOILER, { type: 'Steam boiler' });
  await tablet.drain();

  await restore();
  const equipment = found(viewRegister(other.screen()).get(BOILER));
  await other.tap(a.id, {
    kind: 'tag.attach',
    body: { tag: '4006381', equipment, ifTaken: 'Taken' },
  });
  for (const each of [other, tablet]) await each.drain();
  expect(await entry(BOILER)).toMatchObject({ type: 'Steam boiler', tags: ['4006381'] });

  // An edit from a page that was opened before the tag arrived leaves it too.
  await edit(BOILER, { name: 'Boiler 1' }, { name: 'Boiler' });
  expect(await entry(BOILER)).toMatchObject({ name: 'Boiler 1', tags: ['4006381'] });
});

test('R1: a restore that was to undo changes to the register does undo them', async () => {
  const { tablet, restore, add, edit, sorted } = await boilerHouse();
  const before = await sorted();
  await edit(BOILER, { parentId: await add('Mistake') });
  await tablet.drain();
  await restore({ onPurpose: true });
  await tablet.drain();
  expect(await sorted()).toEqual(before);
});

test("R5: a new installation gets the register on an admin's word", async () => {
  const { tablet, add, edit, merge, daily, weekly, sorted } = await boilerHouse();
  await edit(BOILER, { code: 'BLR-1', parentId: await add('Boiler house') });
  await merge(weekly.sectionId, daily.sectionId);
  await tablet.drain();

  const { console } = await newServer.plant();
  const own = await sorted(console);
  await tablet.enrolAt(console);
  expect(await sorted(console)).toEqual(own);
  await admitAll(console);
  expect(await sorted(console)).toEqual(expect.arrayContaining(await sorted()));
});
