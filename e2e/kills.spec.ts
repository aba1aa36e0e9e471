import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserContext, chromium, type Page } from '@playwright/test';
import postgres from 'postgres';
import { folderIn, readPidFile } from '../server/hosting/cluster/folder.ts';
import { attachCluster } from '../server/hosting/cluster/private-cluster.ts';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { createPlant, type Plant } from '../server/testing/plant.ts';
import { getRound } from '../shared/rounds/api.ts';
import { BATCH_REQUESTS } from '../web/sync/batches.ts';
import { setUpAdmin } from './support/admin.ts';
import { type FaultProxy, startFaultProxy } from './support/fault-proxy.ts';
import { test as base, expect } from './support/fixtures.ts';
import { launchOptions } from './support/launch-options.ts';
import { carriesWork, POWER, startSampleRound } from './support/sample-round.ts';
import { runShiftCheck } from './support/server-process.ts';
import { bannerOf, enrol, TABLET_SCREEN, typePin, workOffline } from './support/tablet.ts';
import { readStore, seedOutbox } from './support/tablet-store.ts';

const test = base.extend<{ folder: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), 'shiftcheck-kills-'));
    await use(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  },
});

/** Fills the outbox with a round of two batches and a half, and gives the check of its arrival. */
async function seedLongRound(page: Page, plant: Plant) {
  const checks = Array.from({ length: 2.5 * BATCH_REQUESTS }, (_, index) => ({
    id: crypto.randomUUID(),
    kind: 'status' as const,
    label: `Breaker ${index}`,
  }));
  const sections = [{ id: crypto.randomUUID(), title: 'Switchboard', checks }];
  const round = newRound(await plant.publish({ title: 'Long round', sections }));
  const value = { status: 'ok' } as const;
  const requests = checks.map(({ id }) => newConfirm(plant.a.id, round, id, { value }));
  await workOffline(page);
  await seedOutbox(page, plant.site.id, requests);
  await expect(bannerOf(page)).toContainText(`${requests.length.toLocaleString('en')} waiting`);

  return async function expectEachAppliedOnce(page: Page) {
    await expect(bannerOf(page)).toContainText('Nothing waiting', { timeout: 120_000 });
    const { answers } = await plant.console.call(getRound, { params: { roundId: round.id } });
    const settled = await readStore<{ receipt: { requestId: string; seq: number } }>(
      page,
      'settled',
    );
    const seqOnTablet = new Map(settled.map(({ receipt }) => [receipt.requestId, receipt.seq]));
    const onServer = answers.map(({ version, standing }) =>
      standing.map(({ requestId, seq }) => `${requestId} v${version} at ${seq}`).join(),
    );
    expect(onServer.sort()).toEqual(
      requests.map(({ requestId }) => `${requestId} v1 at ${seqOnTablet.get(requestId)}`).sort(),
    );
  };
}

/** Starts the drain, and stops it with the first batch committed and its response held. */
async function startDrain(page: Page, proxy: FaultProxy) {
  const held = proxy.inject({ kind: 'hold-response' }, { match: carriesWork, times: Infinity });
  await workOffline(page, false);
  await held.struck;
  return held;
}

/** A killed browser takes its trace with it. With `--trace off` there is none to save. */
async function saveTraceSoFar({ tracing }: BrowserContext) {
  const path = test.info().outputPath('trace-before-the-kill.zip');
  await tracing.stopChunk({ path }).then(
    () => tracing.startChunk(),
    () => {},
  );
}

test('T2 T5: the browser is killed in mid-drain', async ({ folder, plant, faultProxy }) => {
  const launch = () =>
    chromium.launchPersistentContext(folder, { ...launchOptions, ...TABLET_SCREEN });
  let context = await launch();
  try {
    let page = await context.newPage();
    await enrol(page, faultProxy.url, plant.console);
    await typePin(page, plant.a);
    const expectEachAppliedOnce = await seedLongRound(page, plant);
    const round = await startSampleRound(page, plant);
    const devTools = await context.browser()?.newBrowserCDPSession();
    const processes = (await devTools?.send('SystemInfo.getProcessInfo'))?.processInfo;
    const pid = processes?.find(({ type }) => type === 'browser')?.id;
    if (!pid) throw new Error('The browser did not give its process id.');

    faultProxy.inject({ kind: 'latency', delayMs: 0 }, { match: carriesWork });
    await startDrain(page, faultProxy);
    await saveTraceSoFar(context);
    await round.tick(POWER);
    const midway = `${1.5 * BATCH_REQUESTS + 1} waiting`;
    await expect(bannerOf(page)).toContainText(midway);
    const died = context.waitForEvent('close');
    process.kill(pid, 'SIGKILL');
    await died;

    // From the precache, which must have come through too.
    await faultProxy.refuse();
    context = await launch();
    page = await context.newPage();
    await page.goto(faultProxy.url);
    await expect(bannerOf(page)).toContainText(midway);
    await faultProxy.pass();
    await expectEachAppliedOnce(page);
    expect(await round.record(POWER)).toEqual(['Operator A ok accepted v1']);
  } finally {
    await context.close();
  }
});

test('S1: the server, then PostgreSQL, is killed inside the transaction of a batch', async ({
  folder,
  newPage,
}) => {
  const start = (port: string) => runShiftCheck(['start', '--data', folder, '--port', port]);
  let server = await start('0');
  const proxy = await startFaultProxy(server.url);
  const kills = {
    async server() {
      await server.stop('SIGKILL');
      server = await start(new URL(server.url).port);
    },
    async PostgreSQL() {
      const postmaster = readPidFile(folderIn(folder));
      if (!postmaster) throw new Error("This test's cluster is not running.");
      process.kill(postmaster.pid, 'SIGKILL');
    },
  };
  try {
    const plant = await createPlant(await setUpAdmin(server));
    const page = await newPage(TABLET_SCREEN);
    await enrol(page, proxy.url, plant.console);
    await typePin(page, plant.a);

    for (const [victim, kill] of Object.entries(kills)) {
      await test.step(victim, async () => {
        const expectEachAppliedOnce = await seedLongRound(page, plant);
        const held = await startDrain(page, proxy);
        // The next batch takes the site's lock and makes its decisions, then waits here to write.
        const sql = postgres((await attachCluster(folder)).url, { max: 1 });
        await sql`begin`;
        await sql`lock table answers in exclusive mode`;
        held.release();
        await expect.poll(() => sql`select from pg_locks where not granted`).not.toHaveLength(0);
        await kill();
        await sql.end({ timeout: 0 });
        await expectEachAppliedOnce(page);
      });
    }
  } finally {
    await proxy.close();
    await server.stop();
  }
});
