import { expect, test } from 'vitest';
import {
  createEnrolCode,
  enrolDevice,
  listDevices,
  revokeDevice,
} from '../../../shared/devices/api.ts';
import { sync } from '../../../shared/protocol/api.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import { apiClient } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();
const plant = await server.plant();
const enrol = (code: string) =>
  apiClient(server.fetch).send(enrolDevice, { body: { code, name: 'Tablet' } });
const newCode = async () => (await plant.console.call(createEnrolCode)).code;

test('a code enrols one tablet, however it is typed and however many try it at once', async () => {
  const code = await newCode();
  const typed = [code.toLowerCase(), ` ${code.replace('-', ' ')} `, code.replace('-', '')];
  const responses = await Promise.all(typed.map(enrol));
  expect(responses.map(({ status }) => status).sort()).toEqual([200, 400, 400]);

  const fullWidth = (await newCode()).replace(/./g, (each) =>
    String.fromCharCode(each.charCodeAt(0) + 0xfee0),
  );
  expect((await enrol(fullWidth)).status).toBe(200);
});

test('a code expires after a day', async () => {
  const code = await newCode();
  server.clock.nowMs = Date.now() + DAY_MS + 1;
  expect(await (await enrol(code)).json()).toMatchObject({ code: 'wrong_code' });
  server.clock.nowMs = undefined;
});

test('the console sees when a tablet was heard, what it held and how its clock ran, until it is revoked', async () => {
  const tablet = await plant.enrol('Boiler house');
  const nowMs = Date.now();
  server.clock.nowMs = nowMs;
  await tablet.call(sync, {
    body: { cursor: null, requests: [], unsent: 7, sentAtMs: nowMs - HOUR_MS },
  });
  server.clock.nowMs = undefined;
  expect(await plant.console.call(listDevices)).toContainEqual(
    expect.objectContaining({
      name: 'Boiler house',
      lastHeardAtMs: nowMs,
      unsent: 7,
      clockOffsetMs: -HOUR_MS,
    }),
  );

  await plant.console.call(revokeDevice, { params: { deviceId: tablet.deviceId } });
  await expect(tablet.sync()).rejects.toMatchObject({ code: 'unknown_tablet' });
});

test('guessing codes is stopped, even when the guesses come at once', async () => {
  const statuses = (await Promise.all(Array.from({ length: 30 }, () => enrol('AAAA-AAAA')))).map(
    ({ status }) => status,
  );
  expect(statuses.filter((status) => status === 400).length).toBeLessThanOrEqual(20);
  expect(new Set(statuses)).toEqual(new Set([400, 429]));
  expect((await enrol(await newCode())).status).toBe(429);
});
