import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { tagText } from '../../../shared/checklists/tag.ts';
import { idOfCode, MAX_TAGS } from '../../../shared/equipment/equipment.ts';
import { getRaisedFindings } from '../../../shared/findings/api.ts';
import { editEquipment, mergeEquipment } from '../../../shared/register/api.ts';
import { equipmentOfTag } from '../../../shared/tags/tag.ts';
import { chillerPlantSample } from '../../app/sample/checklists.ts';
import { newRequest } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { readRegister } from '../equipment/read-register.ts';

const server = await testServer();
const TAG = '036000291452';

/** Two machines that only a checklist implies: a section, and the code CH-1. */
async function twoMachines() {
  const plant = await server.plant();
  const draft = chillerPlantSample(randomUUID);
  for (const check of checksOf(draft)) check.equipmentCode = 'CH-1';
  await plant.publish(draft);
  const register = () => readRegister(server.deps.db, plant.site.id);
  const refTo = async (id = '') => ({ id, name: (await register()).get(id)?.name });
  const attach = (equipment: object, tag = TAG) =>
    newRequest(plant.a.id, 'tag.attach', { tag, equipment, ifTaken: 'Tag taken' });
  return {
    plant,
    attach,
    tablet: await plant.enrol(),
    room: await refTo(plant.checklist.sections[0]?.id),
    chiller: await refTo(idOfCode('CH-1')),
    detach: (equipment: object, undoes: string[] = [], tag = TAG) =>
      newRequest(plant.a.id, 'tag.detach', { tag, equipment, undoes }),
    named: async (tag = TAG) => equipmentOfTag(await register(), tag),
    raised: async () => (await plant.console.call(getRaisedFindings)).pressing,
  };
}

test('attaching stores an implied entry as the server has it, and twice is once', async () => {
  const { tablet, attach, chiller, named, raised } = await twoMachines();
  await tablet.sync(attach({ ...chiller, name: 'An old name' }), attach(chiller, `0${TAG}`));
  expect(await named()).toEqual({ ...chiller, code: 'CH-1', tags: [TAG] });
  expect(await raised()).toEqual([]);
});

test.each(['one batch', 'two batches'])(
  'a tag attached to two machines in %s stays on the first, and a supervisor is told',
  async (how) => {
    const { plant, tablet, attach, chiller, room, named, raised } = await twoMachines();
    const requests = [attach(chiller), attach(room)];
    if (how === 'two batches') await (await plant.enrol('Other')).sync(requests.shift());
    await tablet.sync(...requests);
    expect(await named()).toMatchObject(chiller);
    expect(await raised()).toMatchObject([
      {
        ...{ title: 'Tag taken', place: room.name, equipmentId: room.id },
        actions: [{ note: `${TAG} → ${chiller.name} · CH-1`, stamp: { by: { id: plant.a.id } } }],
      },
    ]);
  },
);

test("a machine's code, and a section's printed tag, are not attached to another", async () => {
  const { tablet, attach, chiller, room, named, raised } = await twoMachines();
  await tablet.sync(attach(room, 'ｃｈ-1'), attach(chiller, tagText(room.id)));
  expect(await named('CH-1')).toEqual({ ...chiller, code: 'CH-1' });
  expect(await named(tagText(room.id))).toEqual(room);
  expect(await raised()).toHaveLength(2);
});

test.each(['0 1 2', '012', '0 12', '1 0 2', '102', '2 1 0'])(
  'a wrong attachment, its undoing and the right one, arriving as %s',
  async (batches) => {
    const { tablet, attach, detach, chiller, room, named, raised } = await twoMachines();
    const wrong = attach(room);
    const requests = [wrong, detach(room, [wrong.requestId]), attach(chiller)];
    for (const batch of batches.split(' '))
      await tablet.sync(...Array.from(batch, (index) => requests[Number(index)]));
    expect(await named()).toMatchObject(chiller);
    expect(await raised()).toEqual([]);
  },
);

test('a tag comes off only the machine that is named', async () => {
  const { tablet, attach, detach, chiller, room, named } = await twoMachines();
  await tablet.sync(attach(chiller), detach(room));
  expect(await named()).toMatchObject(chiller);
  await tablet.sync(detach(chiller));
  expect(await named()).toBeUndefined();
});

test('a code that checks still use cannot be taken off', async () => {
  const { plant, tablet, detach, chiller, named } = await twoMachines();
  const edits = [{ id: chiller.id, to: { code: 'CH-01' } }];
  await plant.console.call(editEquipment, { body: { edits } });
  const { receipts } = await tablet.sync(detach(chiller, [], 'CH-1'));
  expect(receipts).toMatchObject([{ outcome: 'rejected', reason: 'not_allowed' }]);
  expect(await named('CH-1')).toMatchObject({ code: 'CH-01' });
});

test('a tablet that has not heard of a merge attaches and detaches on the merged machine', async () => {
  const { plant, tablet, attach, detach, chiller, room, named, raised } = await twoMachines();
  await plant.console.call(mergeEquipment, { body: { ids: [room.id], intoId: chiller.id } });
  await tablet.sync(attach(room), attach(chiller));
  expect(await named()).toMatchObject({ ...chiller, tags: [TAG] });
  expect(await raised()).toEqual([]);
  await tablet.sync(detach(room));
  expect(await named()).toBeUndefined();
});

test('an entry that the server lacks is made, but takes no code from another', async () => {
  const { tablet, attach, chiller, named } = await twoMachines();
  const lost = { id: randomUUID(), name: 'Lost pump' };
  await tablet.sync(attach({ ...lost, code: 'CH-1' }));
  expect(await named()).toEqual({ ...lost, tags: [TAG] });
  expect(await named('CH-1')).toMatchObject(chiller);
});

test('a tag past the limit is rejected', async () => {
  const { tablet, attach, room } = await twoMachines();
  const requests = Array.from({ length: MAX_TAGS + 1 }, (_, index) => attach(room, `T${index}`));
  const { receipts } = await tablet.sync(...requests);
  expect(receipts.findIndex(({ outcome }) => outcome === 'rejected')).toBe(MAX_TAGS);
});
