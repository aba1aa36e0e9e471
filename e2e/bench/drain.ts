import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { interleaved, timesFaster } from './measure.ts';
import { COUCH_HEADERS, startCouchDb } from './peers/couchdb.ts';
import { bundle, hostPeers } from './peers/host.ts';
import {
  type BenchServer,
  createBigPlant,
  expectArrived,
  inBrowser,
  newProfile,
  type Rig,
  startFreshServer,
} from './rig.ts';
import { goOnline, prepareTablet } from './tablet.ts';

async function distant(rig: Rig, url: string) {
  const proxy = await startFaultProxy(url);
  rig.defer(proxy.close);
  proxy.inject({ kind: 'latency', delayMs: 100 }, { times: Infinity });
  return proxy.url;
}

/** From turning "Work offline" off until the banner says that nothing is waiting. */
async function drainOurs(rig: Rig, server: BenchServer, url: string, count: number) {
  const plant = await createBigPlant(server.admin);
  const ms = await inBrowser(await newProfile(rig), async (page) => {
    await prepareTablet(page, url, plant, plant.confirms(count));
    return goOnline(page).evaluate(async (button: HTMLElement) => {
      const banner = button.closest('header') as HTMLElement;
      const start = performance.now();
      button.click();
      await new Promise((done) => {
        const watcher = new MutationObserver(
          () => banner.textContent?.includes('Nothing waiting') && done(null),
        );
        watcher.observe(banner, { subtree: true, characterData: true, childList: true });
      });
      return performance.now() - start;
    });
  });
  await expectArrived(server.databaseUrl, plant.site.id, count);
  return ms;
}

/** The page comes from CouchDB's own origin, so that no request waits for a CORS preflight. */
async function pouchPeer(rig: Rig, server: BenchServer, reach: (url: string) => Promise<string>) {
  const couch = await startCouchDb(rig);
  const [url, script, plant] = [
    await reach(couch),
    await bundle(rig, 'pouchdb.ts'),
    await createBigPlant(server.admin),
  ];
  return async (count: number, options: object) => {
    const database = `/answers-${randomUUID()}`;
    await fetch(couch + database, { method: 'PUT', headers: COUCH_HEADERS });
    const ms = await inBrowser(await newProfile(rig), async (page) => {
      await page.goto(url);
      await page.addScriptTag({ path: script });
      await page.evaluate((json) => peer.fill(json), JSON.stringify(plant.confirms(count)));
      return page.evaluate((args) => peer.replicate(...args), [database, COUCH_HEADERS, options]);
    });
    assert.equal(
      (await (await fetch(couch + database, { headers: COUCH_HEADERS })).json()).doc_count,
      count,
    );
    return ms;
  };
}

async function drainStockWorkbox(rig: Rig, server: BenchServer, count: number) {
  await bundle(rig, 'stock-workbox.ts');
  const url = await distant(rig, await hostPeers(rig, server.url));
  const plant = await createBigPlant(server.admin);
  const tablet = await plant.enrol();
  const { cursor } = await tablet.sync();
  const bodies = plant
    .confirms(count)
    .map((request) => JSON.stringify({ cursor, requests: [request], receiptsOnly: true }));
  const ms = await inBrowser(await newProfile(rig), async (page) => {
    await page.goto(`${url}/page/none`);
    return page.evaluate(
      async (work) => {
        const workers = navigator.serviceWorker;
        await workers.register('/stock-workbox.js');
        (await workers.ready).active?.postMessage(work);
        return new Promise<number>((done) =>
          workers.addEventListener('message', ({ data }) => done(data)),
        );
      },
      { token: tablet.token, bodies },
    );
  });
  await expectArrived(server.databaseUrl, plant.site.id, count);
  return ms;
}

export async function drain1k(rig: Rig) {
  const server = await startFreshServer(rig);
  const url = await distant(rig, server.url);
  const drainPouch = await pouchPeer(rig, server, (couch) => distant(rig, couch));
  const { ours, pouch } = await interleaved({
    ours: () => drainOurs(rig, server, url, 1000),
    pouch: () => drainPouch(1000, {}),
  });
  return [
    timesFaster('drain-1k', ours, pouch, 5),
    timesFaster('drain-1k/workbox', ours, await drainStockWorkbox(rig, server, 1000), 100),
  ];
}

export async function drain10k(rig: Rig) {
  const server = await startFreshServer(rig);
  const drainPouch = await pouchPeer(rig, server, async (couch) => couch);
  let best = { size: 0, ms: Infinity };
  for (const size of [500, 1000, 2500, 10_000]) {
    const ms = await drainPouch(10_000, { batch_size: size });
    if (ms < best.ms) best = { size, ms };
  }
  console.error(`  PouchDB's best batch size is ${best.size}`);
  const { ours, pouch } = await interleaved({
    ours: () => drainOurs(rig, server, server.url, 10_000),
    pouch: () => drainPouch(10_000, { batch_size: best.size }),
  });
  return [timesFaster('drain-10k', ours, pouch, 2)];
}
