import { expect, test } from 'vitest';
import { createEnrolCode, enrolDevice, listDevices } from '../../../shared/devices/api.ts';
import { apiClient } from '../../testing/client.ts';
import type { Plant } from '../../testing/plant.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const enrolWith = (code: string, formerToken: string) =>
  apiClient(server.fetch).send(enrolDevice, { body: { code, name: 'Again', formerToken } });
const newCode = async (plant: Plant) => (await plant.console.call(createEnrolCode)).code;
const liveAt = async (plant: Plant) =>
  (await plant.console.call(listDevices))
    .filter(({ revokedAtMs }) => revokedAtMs === null)
    .map(({ name }) => name);

test('enrolling again revokes the former self, at this site or another, and no other tablet', async () => {
  const [here, there] = [await server.plant(), await server.plant()];
  const [staying, moving] = [await here.enrol('Staying'), await here.enrol('Moving')];
  await here.enrol('Bystander');
  await enrolWith(await newCode(here), staying.token);
  await enrolWith(await newCode(there), moving.token);
  expect(await liveAt(here)).toEqual(['Again', 'Bystander']);
  expect(await liveAt(there)).toEqual(['Again']);
});

test('a wrong code revokes nothing, and a token that the server has forgotten stops nothing', async () => {
  const plant = await server.plant();
  const tablet = await plant.enrol('First');
  expect((await enrolWith('WRONG-CODE', tablet.token)).status).toBe(400);
  expect((await enrolWith(await newCode(plant), 'from before a restore')).status).toBe(200);
  expect(await liveAt(plant)).toEqual(['Again', 'First']);
});
