import { createHash, randomBytes } from 'node:crypto';
import { getPhoto } from '../shared/photos/api.ts';
import { sync } from '../shared/protocol/api.ts';
import { DAY_MS, SECOND_MS } from '../shared/time.ts';
import { clientOf } from './support/admin.ts';
import { denyBackgroundSync, registeredSyncs, workerOf } from './support/background-sync.ts';
import type { Fault, Injection, SeenRequest } from './support/fault-proxy.ts';
import { expect, test } from './support/fixtures.ts';
import { answer, expectState } from './support/round.ts';
import {
  carriesWork,
  isSync,
  PORTS,
  POWER,
  RACK,
  startSampleRound,
} from './support/sample-round.ts';
import { bannerOf, openTab, syncNow, typePin, workOffline } from './support/tablet.ts';
import { seedPhoto } from './support/tablet-photos.ts';
import { readStore } from './support/tablet-store.ts';

const ONCE = ['Operator A ok accepted v1'];
const EVERY_SYNC = { match: isSync, times: Infinity };

test('T5 T6: nothing but a receipt confirms, and with no Background Sync the page sends when the server is back', async ({
  openTablet,
  plant,
  faultProxy,
}) => {
  const page = await openTablet({
    url: faultProxy.url,
    prepare: (context) => Promise.all([denyBackgroundSync(context), context.clock.install()]),
  });
  await workOffline(page);
  const round = await startSampleRound(page, plant);
  await round.tick(POWER);
  async function expectStillWaiting() {
    await expect(bannerOf(page)).toContainText(/1 waiting.*No connection/);
    await expectState(page, POWER, 'On this tablet');
    expect(await readStore(page, 'outbox')).toHaveLength(1);
  }

  const faults: Fault[] = [
    { kind: 'status', status: 500 },
    { kind: 'status', status: 401 },
    { kind: 'html' },
    { kind: 'cut-body' },
    { kind: 'drop-response' },
  ];
  for (const fault of faults) {
    await test.step(JSON.stringify(fault), async () => {
      // From the request that carries the tick onwards, so the empty call after it fails too.
      const injection: Injection = faultProxy.inject(fault, {
        match: (seen) => (injection.count > 0 ? isSync(seen) : carriesWork(seen)),
        times: Infinity,
      });
      await syncNow(page);
      await expectStillWaiting();
      expect(injection.count).toBeGreaterThan(0);
      await faultProxy.pass();
    });
  }

  await test.step('a hung response times out', async () => {
    const held = faultProxy.inject({ kind: 'hold-response' }, { match: carriesWork });
    await syncNow(page);
    await held.struck;
    faultProxy.inject({ kind: 'status', status: 504 }, EVERY_SYNC);
    await expectState(page, POWER, 'Sending');
    await expect(bannerOf(page)).toContainText('Syncing…');
    await page.clock.fastForward(20 * SECOND_MS);
    await expectStillWaiting();
  });

  await test.step('the server comes back and no event says so: sent within 10 s', async () => {
    await faultProxy.refuse();
    await workOffline(page, false);
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60 * SECOND_MS);
    // Enough failures for the back-off to reach its longest.
    for (let failures = 0; failures < 6; failures++) {
      await syncNow(page);
      await expect(bannerOf(page)).toContainText('No connection');
    }
    expect(await registeredSyncs(page)).toEqual([]);
    await faultProxy.pass();
    await page.clock.fastForward(10 * SECOND_MS);
    await expectState(page, POWER, 'Confirmed');
  });
  expect(await round.record(POWER)).toEqual(ONCE);
});

test('T1 S2: a request whose fate is unclear is sent again unchanged, and applied once', async ({
  openTablet,
  plant,
  faultProxy,
  server,
}) => {
  const first = await openTablet({ url: faultProxy.url, prepare: denyBackgroundSync });
  const round = await startSampleRound(first, plant);

  const page = await test.step('the tablet dies before it stores the receipt', async () => {
    const held = faultProxy.inject({ kind: 'hold-response' }, { match: carriesWork });
    await answer(first, RACK);
    await held.struck;
    expect(await round.record(RACK)).toEqual(ONCE);
    const page = await first.context().newPage();
    await first.close();
    await page.goto(round.url);
    await expectState(page, RACK, 'Confirmed');
    expect(await round.record(RACK)).toEqual(ONCE);
    return page;
  });

  await test.step('the response is dropped after the commit, and the operator changes the answer', async () => {
    await workOffline(page);
    await answer(page, PORTS);
    await expectState(page, PORTS, 'On this tablet');
    faultProxy.inject({ kind: 'drop-response' }, EVERY_SYNC);
    await syncNow(page);
    await expect(bannerOf(page)).toContainText('No connection');
    expect(await round.record(PORTS)).toEqual(ONCE);
    await answer(page, PORTS, 'Fail');
    await expect(bannerOf(page)).toContainText('2 waiting');
    await faultProxy.pass();
    await syncNow(page);
    await expectState(page, PORTS, 'Confirmed');
    expect(await round.record(PORTS)).toEqual([...ONCE, 'Operator A fail accepted v2']);
  });

  await test.step('one request arrives 20 times at once', async () => {
    await answer(page, POWER);
    await expectState(page, POWER, 'On this tablet');
    const [link] = await readStore<{ token: string }>(page, 'link');
    const unsent = await readStore<{ text: string }>(page, 'outbox');
    const body = { cursor: null, requests: unsent.map(({ text }) => JSON.parse(text)) };
    const headers = { authorization: `Bearer ${link?.token}` };
    const responses = await Promise.all(
      Array.from({ length: 20 }, () => clientOf(server.url).call(sync, { body, headers })),
    );
    await syncNow(page);
    await expectState(page, POWER, 'Confirmed');
    const receipts = (await round.history(POWER)).map(({ receipt }) => receipt);
    expect(responses.map((response) => response.receipts)).toEqual(Array(20).fill(receipts));
    expect(await round.record(POWER)).toEqual(ONCE);
  });
});

test('T6: a worker stopped in mid-send, or two tabs and the worker at once, make one bump', async ({
  openTablet,
  plant,
  faultProxy,
}) => {
  const first = await openTablet({ url: faultProxy.url, prepare: denyBackgroundSync });
  const worker = await workerOf(first);
  const round = await startSampleRound(first, plant);
  await faultProxy.refuse();
  await round.tick(RACK);
  await first.close();

  await faultProxy.pass();
  const inFlight = faultProxy.inject({ kind: 'hold-response' }, { match: carriesWork });
  await worker.wake();
  await inFlight.struck;
  await worker.stop();
  const again = faultProxy.inject({ kind: 'latency', delayMs: 0 }, { match: carriesWork });
  await worker.wake();
  await again.struck;
  expect(await round.record(RACK)).toEqual(ONCE);

  const page = await first.context().newPage();
  await page.goto(round.url);
  await expectState(page, RACK, 'Confirmed');
  const tab = await openTab(page);
  await syncNow(tab);
  await expect(bannerOf(tab)).toContainText('Synced');
  // The server has the request from each tab in turn, while the worker waits for the lock.
  const held = faultProxy.inject({ kind: 'hold-response' }, { match: carriesWork, times: 2 });
  await answer(page, POWER);
  await held.struck;
  await Promise.all([syncNow(tab), worker.wake()]);
  await expect.poll(() => held.count).toBe(2);
  held.release();
  await expectState(page, POWER, 'Confirmed');
  await expectState(tab, POWER, 'Confirmed');
  expect(await round.record(POWER)).toEqual(ONCE);
});

test('T7 T12: a Fail takes the link from the worker and its hung photo, which then arrives in parts', async ({
  openTablet,
  plant,
  faultProxy,
}) => {
  const page = await openTablet({ url: faultProxy.url, prepare: denyBackgroundSync });
  const worker = await workerOf(page);
  const round = await startSampleRound(page, plant);
  const jpeg = Buffer.concat([Buffer.of(0xff, 0xd8, 0xff), randomBytes(150_000)]);
  const sha256 = createHash('sha256').update(jpeg).digest('hex');
  const hung = faultProxy.inject({ kind: 'hang' }, { match: ({ path }) => path.includes(sha256) });
  await seedPhoto(page, plant.site.id, sha256, jpeg);
  await worker.wake();
  await hung.struck;

  const order: string[] = [];
  const match = (seen: SeenRequest) => {
    if (carriesWork(seen) || seen.path.includes(sha256)) order.push(seen.path.split('?')[0] ?? '');
    return false;
  };
  faultProxy.inject({ kind: 'hang' }, { match });
  await answer(page, POWER, 'Fail');
  await expectState(page, POWER, 'Confirmed');
  await expect(bannerOf(page)).toContainText('Nothing waiting');
  expect([...new Set(order)]).toEqual(['/api/v1/sync', `/api/v1/photos/${sha256}/parts`]);
  expect(await round.record(POWER)).toEqual(['Operator A fail accepted v1']);
  const stored = await plant.console.call(getPhoto, { params: { sha256 } });
  expect(Buffer.from(await stored.arrayBuffer()).equals(jpeg)).toBe(true);
});

test('S9: with the clock at next year and then at 1970, order holds and the time is flagged', async ({
  openTablet,
  plant,
}) => {
  const page = await openTablet({ prepare: (context) => context.clock.install() });
  await workOffline(page);
  const round = await startSampleRound(page, plant);
  for (const [timeMs, option] of [
    [Date.now() + 365 * DAY_MS, 'Fail'],
    [DAY_MS, 'OK'],
  ] as const) {
    await page.clock.setSystemTime(timeMs);
    await page.clock.fastForward(20 * SECOND_MS);
    const lock = page.getByRole('dialog', { name: 'Sign in to go on' });
    await lock.getByRole('button', { name: 'Someone else' }).click();
    await typePin(page, plant.a);
    await expect(lock).toBeHidden();
    await round.tick(POWER, option);
  }

  await syncNow(page);
  await expectState(page, POWER, 'Confirmed');
  expect(await round.record(POWER)).toEqual([
    'Operator A fail accepted v1',
    'Operator A ok accepted v2',
  ]);
  const flags = (await round.history(POWER)).map(({ confirm }) => confirm.flags);
  expect(flags).toEqual([['clock'], ['clock']]);
});
