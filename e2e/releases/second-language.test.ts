import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { newRound } from '../../server/testing/client.ts';
import { testServer } from '../../server/testing/server.ts';
import { createEnrolCode, enrolDevice } from '../../shared/devices/api.ts';
import { listFindings } from '../../shared/findings/api.ts';
import { call } from '../../web/api/call.ts';
import { releasedSource } from './source.ts';

const server = await testServer();
const released = await releasedSource('0.1.0');
afterAll(released.remove);
const old = {
  ...(await released.load('server/checklists/versions.ts')),
  ...(await released.load('server/sample/checklists.ts')),
  ...(await released.load('shared/checklists/checklist.ts')),
  ...(await released.load('web/store/testing/tablet.ts')),
  ...(await released.load('web/store/link.ts')),
  ...(await released.load('web/view/rounds.ts')),
};

test('a checklist with every kind and one language has the digest that 0.1.0 gave it', async () => {
  const { publish } = await server.plant();
  const content = old.checklistContentSchema.parse(old.chillerPlantSample(randomUUID));
  expect(new Set(old.checksOf(content).map(({ kind }) => kind)).size).toBe(5);
  expect((await publish(content)).digest).toBe(old.digestOf(content));
});

test('V2 a 0.1.0 tablet answers a checklist with a second language in its first', async () => {
  const plant = await server.plant();
  const check = {
    ...{ id: randomUUID(), kind: 'choice', label: 'Mode', secondLabel: '模式' },
    ...{ options: ['Auto', 'Hand'], secondOptions: ['自动', '手动'], expected: ['Auto'] },
  };
  const sections = [{ id: randomUUID(), title: 'Boiler', secondTitle: '锅炉', checks: [check] }];
  const checklist = await plant.publish({ title: 'Night', secondLanguage: 'zh-CN', sections });

  const { fetch } = plant.console;
  const tablet = await old.openTestTablet(fetch);
  const { code } = await plant.console.call(createEnrolCode);
  const body = { code, name: 'Tablet' };
  await old.saveEnrolment(tablet.store, await call(enrolDevice, { body, fetch }));
  await tablet.drain();
  const [shown] = old.checksOf(old.checklistVersion(tablet.screen(), checklist.id));
  expect(shown).toMatchObject({ label: 'Mode', options: ['Auto', 'Hand'] });

  const round = newRound(checklist);
  const answer = { round, checkId: check.id, value: { choice: 'Hand' }, seen: [] };
  await tablet.record({ operatorId: plant.a.id }, [{ kind: 'confirm', body: answer }]);
  await tablet.drain();
  expect(tablet.screen().answer(round.id, check.id).state).toBe('confirmed');
  const { items } = await plant.console.call(listFindings);
  expect(items).toMatchObject([{ title: 'Mode', place: 'Boiler' }]);
});
