import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createApiToken } from '../../../shared/api-tokens/api.ts';
import { MAX_PHOTO_BYTES, sendPhoto } from '../../../shared/photos/api.ts';
import { listRejected, MAX_BATCH_BYTES, sync } from '../../../shared/protocol/api.ts';
import { listRounds } from '../../../shared/rounds/api.ts';
import { HOUR_MS, SECOND_MS } from '../../../shared/time.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { apiClient, newConfirm, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { ALLOWANCES } from './allowances.ts';
import { createMeter } from './meter.ts';
import { photosNamedIn } from './named-photos.ts';

const server = await testServer();
const plant = await server.plant();
const clock = { ms: 0 };
const newMeter = () => createMeter(server.deps, server.deps.room, () => clock.ms);
const meter = newMeter();
server.deps.meter = meter;

const siteId = plant.site.id;
const newProgram = () => ({ id: randomUUID(), siteId });
const OVER = { code: 'too_many_attempts' };

function confirm(more: object = {}) {
  const observation = { value: { status: 'ok' }, ...more } as const;
  return newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[0], observation);
}

test('100,000 requests and 1,000 of the largest photos are given back with no wait, through two processes', async () => {
  const [tablet, otherProcess] = [newProgram(), newMeter()];
  const photos = Array.from({ length: 1000 }, (_, index) => sha256Sync(`given back ${index}`));
  const request = confirm({ note: 'A long note. '.repeat(100) });
  for (let batch = 0; batch < 200; batch++) {
    const requests = Array(499).fill(request);
    requests.push(confirm({ photos: photos.slice(5 * batch, 5 * batch + 5) }));
    meter.count(tablet);
    await meter.admit(tablet, { bytes: JSON.stringify(requests).length, requests });
  }
  for (const photo of photos) await otherProcess.admit(tablet, { bytes: MAX_PHOTO_BYTES, photo });

  await expect(otherProcess.admit(tablet, { bytes: 1, photo: photos[0] })).rejects.toMatchObject(
    OVER,
  );
});

test('a photo that is named goes through when those that no request names have to wait', async () => {
  const tablet = await plant.enrol();
  const unnamed = { bytes: ALLOWANCES.unnamedPhotos.atOnce, photo: sha256Sync('unnamed') };
  await meter.admit({ id: tablet.deviceId, siteId }, unnamed);
  const body = Buffer.concat([Buffer.of(0xff, 0xd8, 0xff)], 100_000);
  const photo = { params: { sha256: sha256Sync(body) }, body };

  const refused = await tablet.send(sendPhoto, photo);
  expect([refused.status, refused.headers.get('Retry-After')]).toEqual([429, '36']);
  expect((await refused.json()).detail).toContain('photos that no request names');

  await tablet.sync(confirm({ photos: [photo.params.sha256] }));
  expect(await tablet.call(sendPhoto, photo)).toMatchObject(photo.params);
});

test('a photo is found in each field that can name one, and not in a note', () => {
  const [a, b, c, d, e] = ['a', 'b', 'c', 'd', 'e'].map((letter) => letter.repeat(64));
  const body = { note: `"photo":"${e}"`, photos: [a, b], value: { photo: c }, partPhoto: d, id: e };
  expect(photosNamedIn(JSON.stringify(body))).toEqual([a, b, c, d]);
});

test('of ten oversized requests the log keeps one, and the others stay with their sender', async () => {
  const tablet = await plant.enrol();
  const statuses: number[] = [];
  for (let count = 0; count < 10; count++) {
    const requests = [confirm({ note: 'x'.repeat(MAX_BATCH_BYTES - 1000) })];
    statuses.push((await tablet.send(sync, { body: { cursor: null, requests } })).status);
  }
  expect(statuses).toEqual([200, ...Array(9).fill(413)]);
  expect((await plant.console.call(listRejected)).items).toHaveLength(1);
  expect((await tablet.sync(confirm())).receipts).toMatchObject([{ outcome: 'accepted' }]);
});

test('a batch that is over the limit uses none of it, so an alarm goes through meanwhile', async () => {
  const tablet = newProgram();
  await meter.admit(tablet, { bytes: ALLOWANCES.data.atOnce - 4000 });
  await expect(meter.admit(tablet, { bytes: 250_000 })).rejects.toMatchObject({ seconds: 45 });
  await meter.admit(tablet, { bytes: 4000 });

  clock.ms += 45 * SECOND_MS;
  await meter.admit(tablet, { bytes: 250_000 });
  clock.ms += 1000 * HOUR_MS;
  await expect(meter.admit(tablet, { bytes: ALLOWANCES.data.atOnce + 1 })).rejects.toMatchObject(
    OVER,
  );
});

test('a token or a tablet in a loop is told when to call again, and nobody else is held up', async () => {
  const body = { name: 'Loop', scope: 'read' } as const;
  const { id, token } = await plant.console.call(createApiToken, { body });
  const program = apiClient(server.fetch, { siteId }, { authorization: `Bearer ${token}` });
  const [looping, other] = [await plant.enrol(), await plant.enrol()];
  for (let count = 1; count < ALLOWANCES.calls.atOnce; count++) {
    meter.count({ id, siteId });
    meter.count({ id: looping.deviceId, siteId });
  }
  await Promise.all([program.call(listRounds), looping.sync()]);

  const refused = await program.send(listRounds);
  expect([refused.status, refused.headers.get('Retry-After')]).toEqual([429, '1']);
  await expect(looping.sync()).rejects.toMatchObject(OVER);
  await Promise.all([other.sync(), plant.console.call(listRounds)]);

  clock.ms += SECOND_MS;
  await Promise.all([program.call(listRounds), looping.sync()]);
});

test('the manual states each allowance', () => {
  const manual = readFileSync('docs/access.md', 'utf8').toLowerCase();
  for (const { what, atOnce, perHour } of Object.values(ALLOWANCES)) {
    const figure = (amount: number) =>
      what === 'calls' ? amount.toLocaleString('en') : `${(amount / 1e6).toLocaleString('en')} mb`;
    expect(manual).toContain(`| ${what} | ${figure(atOnce)} | ${figure(perHour)} |`);
  }
});
