import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { getPhoto, MAX_PHOTO_BYTES, sendPhoto, sendPhotoPart } from '../../../shared/photos/api.ts';
import { sites } from '../../core/sites/tables.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { faultsIn } from '../../testing/faults.ts';
import { testServer } from '../../testing/server.ts';
import { KEEP_PARTS_MS, UNFINISHED_PER_TABLET } from './parts.ts';
import { photoParts } from './tables.ts';

const server = await testServer();
const plant = await server.plant();
const tablet = await plant.enrol();
const jpeg = (rest: string) => Buffer.concat([Buffer.of(0xff, 0xd8, 0xff), Buffer.from(rest)]);
const send = (body: Uint8Array<ArrayBuffer>, sha256 = sha256Sync(body)) =>
  tablet.call(sendPhoto, { params: { sha256 }, query: { cursor: tablet.cursor ?? '' }, body });

test('a photo is stored once however often it is sent, and comes back as an image to its own site only', async () => {
  const photo = jpeg('<script>alert(1)</script>');
  const params = { sha256: sha256Sync(photo) };
  const before = await tablet.sync();
  const receipt = await send(photo);
  expect(await send(photo)).toEqual(receipt);
  expect((await tablet.sync()).headSeq).toBe(before.headSeq + 1);
  expect(receipt.cursor).toMatch(new RegExp(`^${before.headSeq + 1}\\.`));

  const response = await plant.console.call(getPhoto, { params });
  expect(Buffer.from(await response.arrayBuffer())).toEqual(photo);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'image/jpeg',
    'x-content-type-options': 'nosniff',
  });
  expect((await (await server.plant()).console.send(getPhoto, { params })).status).toBe(404);
});

test('a photo that is damaged, too large or no JPEG is refused', async () => {
  await expect(send(jpeg('half'), sha256Sync(jpeg('whole')))).rejects.toMatchObject({
    code: 'invalid',
  });
  await expect(send(jpeg('x'.repeat(MAX_PHOTO_BYTES)))).rejects.toMatchObject({
    code: 'too_large',
  });
  await expect(send(Buffer.from('<svg onload="alert(1)"/>'))).rejects.toMatchObject({
    code: 'unreadable_file',
  });
});

function inParts(text: string, from = tablet) {
  const photo = jpeg(text.padEnd(2997, '.'));
  const params = { sha256: sha256Sync(photo) };
  const send = (offset: number, end: number, bytes = photo) =>
    from.call(sendPhotoPart, {
      params,
      query: { offset, total: photo.length, cursor: from.cursor ?? '' },
      body: bytes.subarray(offset, end),
    });
  const received = async (offset: number, end: number) => (await send(offset, end)).received;
  return { photo, params, send, received };
}
const partsHeld = (deviceId = tablet.deviceId) =>
  server.deps.db.select().from(photoParts).where(eq(photoParts.deviceId, deviceId));

test('T12 parts may repeat, overlap or skip ahead, and the last stores the photo with one event', async () => {
  const { photo, params, send, received } = inParts('in parts');
  const before = await tablet.sync();
  expect(await send(0, 1000)).toEqual({ ...params, received: 1000 });
  expect(await received(0, 500)).toBe(1000);
  expect(await received(2000, 3000)).toBe(1000);
  expect(await received(700, 2000)).toBe(2000);
  expect((await plant.console.send(getPhoto, { params })).status).toBe(404);
  const [site] = await server.deps.db.select().from(sites).where(eq(sites.id, plant.site.id));
  expect(site?.headSeq).toBe(before.headSeq);
  expect(await faultsIn(server.deps.db, plant.site.id)).toEqual([]);

  const receipt = await send(1500, 3000);
  expect(receipt.received).toBe(3000);
  expect(receipt.cursor).toMatch(new RegExp(`^${before.headSeq + 1}\\.`));
  expect(await send(0, 300)).toEqual(receipt);
  const stored = await plant.console.call(getPhoto, { params });
  expect(Buffer.from(await stored.arrayBuffer())).toEqual(photo);
  expect(await partsHeld()).toEqual([]);
});

test('T12 parts that add up to another photo are dropped, so that it can be sent again', async () => {
  const { send, received } = inParts('right');
  await send(0, 1000, inParts('wrong').photo);
  await expect(send(1000, 3000)).rejects.toMatchObject({ code: 'invalid' });
  await expect(send(0, 10)).rejects.toMatchObject({ code: 'invalid' });
  expect(await received(1000, 3000)).toBe(0);
  expect(await received(0, 3000)).toBe(3000);
});

test("T12 unfinished photos are bounded in number and age, and are each tablet's own", async () => {
  const [gone, busy] = [await plant.enrol(), await plant.enrol()];
  const startMs = Date.now();
  await inParts('0', gone).send(0, 2000);
  for (let count = 0; count < UNFINISHED_PER_TABLET + 3; count++) {
    server.clock.nowMs = startMs + count;
    expect(await inParts(String(count), busy).received(0, 1000)).toBe(1000);
  }
  expect(await partsHeld(busy.deviceId)).toHaveLength(UNFINISHED_PER_TABLET);
  expect(await inParts('3', busy).received(1000, 2000)).toBe(2000);
  expect(await partsHeld(gone.deviceId)).toHaveLength(1);

  server.clock.nowMs = startMs + 2 * KEEP_PARTS_MS;
  await inParts('later', busy).send(0, 1000);
  server.clock.nowMs = undefined;
  expect(await partsHeld(gone.deviceId)).toEqual([]);
  expect(await partsHeld(busy.deviceId)).toHaveLength(1);
});
