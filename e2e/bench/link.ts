import assert from 'node:assert/strict';
import { hash, randomBytes, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { listFindings } from '../../shared/findings/api.ts';
import { getPhoto } from '../../shared/photos/api.ts';
import { MINUTE_MS, SECOND_MS } from '../../shared/time.ts';
import { type FaultProxy, startFaultProxy } from '../support/fault-proxy.ts';
import { answer } from '../support/round.ts';
import { RACK } from '../support/sample-round.ts';
import { bannerOf, startRound } from '../support/tablet.ts';
import { seedPhoto } from '../support/tablet-photos.ts';
import { flickering, GAPS, type LinkShape, SLOW } from '../support/weak-link.ts';
import { timeMs, within } from './measure.ts';
import {
  type BenchServer,
  type BigPlant,
  createBigPlant,
  expectArrived,
  inBrowser,
  newProfile,
  type Rig,
  startFreshServer,
} from './rig.ts';
import { goOnline, prepareTablet } from './tablet.ts';

const BACKLOG = 1000;
const PHOTO_BYTES = 400_000;

interface Scene {
  page: Page;
  plant: BigPlant;
  proxy: FaultProxy;
}

/** Sets tablets up one after another, and then runs them together: each mostly waits for its link. */
function tabletsOn(rig: Rig, server: BenchServer) {
  let settingUp: Promise<unknown> = Promise.resolve();
  return async <T>(unsent: number, work: (scene: Scene) => Promise<T>): Promise<T> => {
    const before = settingUp;
    let isSetUp = (): void => {};
    settingUp = new Promise<void>((resolve) => (isSetUp = resolve));
    await before;
    const [plant, proxy] = [await createBigPlant(server.admin), await startFaultProxy(server.url)];
    rig.defer(proxy.close);
    return inBrowser(await newProfile(rig), async (page) => {
      await prepareTablet(page, proxy.url, plant, plant.confirms(unsent)).finally(isSetUp);
      await settingUp;
      return work({ page, plant, proxy });
    });
  };
}

async function addPhoto({ page, plant }: Scene) {
  const jpeg = Buffer.concat([Buffer.of(0xff, 0xd8, 0xff), randomBytes(PHOTO_BYTES - 3)]);
  const sha256 = hash('sha256', jpeg);
  await seedPhoto(page, plant.site.id, sha256, jpeg);
  await bannerOf(page)
    .getByText(/^[\d,]+ waiting/)
    .waitFor();
  return sha256;
}

/** From turning "Work offline" off, as a spell of signal begins, until nothing is waiting. */
async function sendAll({ page, proxy }: Scene, shape: LinkShape) {
  const link = proxy.shape(shape);
  await goOnline(page).evaluate((button: HTMLElement) => button.click());
  await bannerOf(page)
    .getByText('Nothing waiting')
    .waitFor({ timeout: 30 * MINUTE_MS });
  return { signalMs: link.signalMs, upBytes: link.carried.up };
}

/** From the tap until the finding is on the server. */
export async function linkFail(rig: Rig) {
  const server = await startFreshServer(rig);
  const onTablet = tabletsOn(rig, server);
  const during = (unsent: number, prepare?: (scene: Scene) => Promise<unknown>) =>
    onTablet(unsent, async (scene) => {
      const { page, plant, proxy } = scene;
      await prepare?.(scene);
      await startRound(page, plant.sampleTitle);
      proxy.shape(SLOW);
      await goOnline(page).click();
      await sleep(SECOND_MS);
      return timeMs(async () => {
        await answer(page, RACK, 'Fail');
        while ((await plant.console.call(listFindings)).items.length === 0) await sleep(100);
      });
    });
  const fallBehind = async ({ plant }: Scene) => {
    const other = await plant.enrol(randomUUID());
    for (let round = 0; round < 4; round++) await other.sync(...plant.confirms(500));
  };

  const times = {
    backlog: await during(10_000, fallBehind),
    page: await during(0, fallBehind),
    photo: await during(0, addPhoto),
  };
  return Object.entries(times).map(([name, ms]) =>
    within(`link-fail/${name}`, 'ms', ms, 10 * SECOND_MS, 1),
  );
}

export async function linkFlicker(rig: Rig) {
  const server = await startFreshServer(rig);
  const onTablet = tabletsOn(rig, server);
  const [steadyMs = 0, ...signalMs] = await Promise.all(
    [SLOW, ...GAPS.map(flickering)].map((shape) =>
      onTablet(BACKLOG, async (scene) => {
        const { signalMs } = await sendAll(scene, shape);
        await expectArrived(server.databaseUrl, scene.plant.site.id, BACKLOG);
        return signalMs;
      }),
    ),
  );
  return GAPS.map((gap, index) =>
    within(`link-flicker/${gap}`, 'ms of signal', signalMs[index] ?? 0, steadyMs, 2),
  );
}

/** Bytes sent, with every header and ping, beside the photo's own. */
export async function linkPhoto(rig: Rig) {
  const onTablet = tabletsOn(rig, await startFreshServer(rig));
  const shapes = { steady: SLOW, reset: flickering('reset'), blackhole: flickering('blackhole') };
  return Promise.all(
    Object.entries(shapes).map(([name, shape]) =>
      onTablet(0, async (scene) => {
        const sha256 = await addPhoto(scene);
        const { signalMs, upBytes } = await sendAll(scene, shape);
        const stored = await scene.plant.console.call(getPhoto, { params: { sha256 } });
        assert.equal(hash('sha256', Buffer.from(await stored.arrayBuffer())), sha256);
        console.error(`  ${name}: ${signalMs} ms of signal`);
        return within(`link-photo/${name}`, 'bytes', upBytes, PHOTO_BYTES, 1.5);
      }),
    ),
  );
}
