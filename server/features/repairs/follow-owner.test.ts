import { expect, test } from 'vitest';
import { listOwners } from '../../../shared/findings/api.ts';
import { findingNeed } from '../../../shared/inbox/rule.ts';
import { changeRole, renameMember } from '../../../shared/members/api.ts';
import { updateOperator } from '../../../shared/operators/api.ts';
import { listTrail } from '../../../shared/records/api.ts';
import { countOwned } from '../../../shared/repairs/api.ts';
import { faultsIn } from '../../testing/faults.ts';
import { addMember } from '../../testing/members.ts';
import { testServer } from '../../testing/server.ts';
import { repairPlant } from './testing/repair-plant.ts';

const server = await testServer();
const HER = 'Test supervisor';

/** She owns a Low finding, a reading that has got worse unseen, and one that is closed. */
async function story() {
  const plant = await repairPlant(server);
  const params = { userId: (await addMember(plant.console, 'supervisor')).id };
  const [lamp = '', done = ''] = await plant.report(
    { title: 'Lamp', severity: 'low' },
    { title: 'Door' },
  );
  const pressure = await plant.read(120);
  for (const id of [lamp, done, pressure]) await plant.act(id, 'assign', { assignee: HER });
  await plant.act(done, 'close', { note: 'Oiled' });
  await plant.read(190);
  return {
    ...{ ...plant, params, lamp },
    remove: () => plant.console.call(changeRole, { params, body: { role: null } }),
    states: async () =>
      (await Promise.all([lamp, pressure, done].map(plant.finding))).map((finding) => [
        finding.assignee,
        findingNeed(finding)?.reason,
      ]),
  };
}

test("a removed person's open findings wait in the inbox for a new owner", async () => {
  const { console, site, params, lamp, remove, states, act } = await story();
  expect(await console.call(countOwned, { params })).toEqual({ count: 2 });
  await remove();
  expect(await states()).toEqual([
    [undefined, 'finding_owner_left'],
    [undefined, 'finding_worsened'],
    [HER, undefined],
  ]);
  expect(await console.call(listOwners)).toMatchObject({ earlier: [], former: [HER] });
  const { items } = await console.call(listTrail, { query: { subject: lamp } });
  expect(items[0]).toMatchObject({ type: 'finding.assigned', about: expect.stringContaining(HER) });

  await act(lamp, 'assign', { assignee: 'Acme' });
  expect((await states())[0]).toEqual(['Acme', undefined]);
  expect(await faultsIn(server.deps.db, site.id)).toEqual([]);
});

test("a member's or an operator's new name is carried to their open findings", async () => {
  const { console, site, params, a, lamp, states, act } = await story();
  await act(lamp, 'assign', { assignee: a.name });
  await console.call(renameMember, { params, body: { name: 'Maria Diaz' } });
  await console.call(updateOperator, { params: { operatorId: a.id }, body: { name: 'Li Wei' } });
  expect(await states()).toEqual([
    ['Li Wei', undefined],
    ['Maria Diaz', 'finding_worsened'],
    [HER, undefined],
  ]);
  expect((await console.call(listOwners)).earlier).toEqual(['Li Wei', 'Maria Diaz']);
  expect(await faultsIn(server.deps.db, site.id)).toEqual([]);
});

test('a namesake who stays keeps the findings', async () => {
  const { console, params, remove, states } = await story();
  await addMember(console, 'supervisor');
  expect(await console.call(countOwned, { params })).toEqual({ count: 0 });
  await remove();
  expect((await states()).map(([owner]) => owner)).toEqual([HER, HER, HER]);
});
