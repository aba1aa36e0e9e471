import { randomBytes, randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { newCandidate, openStory } from '../server/features/tasks/testing/story.ts';
import { sha256Sync } from '../server/platform/secrets.ts';
import { newRequest } from '../server/testing/client.ts';
import { fetchPhoto, sendPhoto } from '../shared/photos/api.ts';
import { MINUTE_MS } from '../shared/time.ts';
import type { Fetch } from '../web/api/call.ts';
import { openDocumentStore } from '../web/store/documents.ts';
import { readFetchedPhoto } from '../web/store/fetched-photos.ts';
import { updateLocal } from '../web/store/store.ts';
import { keepFindingPhotos } from '../web/sync/finding-photos.ts';
import { realTimer } from '../web/sync/timer.ts';
import { PHOTOS_KEPT, VIEWED_PHOTOS } from '../web/view/photo-plan.ts';
import { losableServer, realTablet } from './recovery/plant.ts';

const server = await losableServer();

function newPhoto() {
  const jpeg = new Uint8Array([0xff, 0xd8, 0xff, ...randomBytes(100)]);
  return { jpeg, sha256: sha256Sync(jpeg) };
}
type Photo = ReturnType<typeof newPhoto>;

async function twoTablets() {
  const plant = await server.plant();
  const [taker, tablet] = [await plant.enrol(), await realTablet(plant.console, 'Viewer')];
  const files = openDocumentStore(randomUUID());
  let waitedMs = 0;
  const timer = { ...realTimer, nowMs: () => realTimer.nowMs() + waitedMs };
  return {
    plant,
    tablet,
    files,
    wait: (ms: number) => (waitedMs += ms),
    send: ({ sha256, jpeg }: Photo) => taker.call(sendPhoto, { params: { sha256 }, body: jpeg }),
    report(severity: string, photos: Photo[]) {
      const body = { title: 'Leak', severity, photos: photos.map(({ sha256 }) => sha256) };
      return taker.sync(newRequest(plant.a.id, 'finding.report', body));
    },
    async sync(fetch: Fetch = server.fetch) {
      await tablet.drain();
      const never = new AbortController().signal;
      const lock = { run: <T>(work: (signal: AbortSignal) => Promise<T>) => work(never) };
      const { store, mirror } = tablet;
      await keepFindingPhotos({ store, mirror, lock, files, fetch, timer }, never);
    },
  };
}

test("T16 a finding's photo reaches another tablet once the server has it, and no other site's", async () => {
  const { report, send, sync, wait, files } = await twoTablets();
  const photo = newPhoto();
  await report('high', [photo]);
  await sync();
  await send(photo);
  wait(MINUTE_MS);
  await sync(async () => new Response('Sign in to the guest network'));
  expect(await readFetchedPhoto(photo.sha256, files)).toBeUndefined();

  wait(MINUTE_MS);
  await sync();
  expect(await readFetchedPhoto(photo.sha256, files)).toEqual(photo.jpeg);

  const stranger = await (await server.plant()).enrol();
  await expect(
    stranger.call(fetchPhoto, { params: { sha256: photo.sha256 } }),
  ).rejects.toMatchObject({
    code: 'not_found',
  });
});

test("T16 a tablet keeps the worst findings' photos, and any that is asked for", async () => {
  const { tablet, report, send, sync, files } = await twoTablets();
  const minor = newPhoto();
  const major = Array.from({ length: PHOTOS_KEPT }, newPhoto);
  for (const photo of [minor, ...major]) await send(photo);
  await report('low', [minor]);
  for (let from = 0; from < major.length; from += 10)
    await report('high', major.slice(from, from + 10));
  async function held() {
    await sync();
    const all = await files.held();
    return { count: all.size, hasMinor: all.has(minor.sha256) };
  }

  expect(await held()).toEqual({ count: PHOTOS_KEPT, hasMinor: false });
  await updateLocal(tablet.store, VIEWED_PHOTOS, () => [minor.sha256]);
  expect(await held()).toEqual({ count: PHOTOS_KEPT, hasMinor: true });
});

test("T16 a candidate's photos reach another tablet, and stay until the task ends", async () => {
  const { plant, send, sync, files } = await twoTablets();
  const [part, label] = [newPhoto(), newPhoto()];
  for (const photo of [part, label]) await send(photo);
  const { claim, decide } = await openStory(server, plant);
  const photos = { partPhoto: part.sha256, labelPhoto: label.sha256 };
  await (await claim()).propose([{ ...newCandidate('Belt'), ...photos }]);
  await sync();
  for (const { sha256, jpeg } of [part, label])
    expect(await readFetchedPhoto(sha256, files)).toEqual(jpeg);

  await decide({ kind: 'cancel', note: 'In stores' });
  await sync();
  expect((await files.held()).size).toBe(0);
});
