// The real server and its private PostgreSQL, and tablets that run the production store and drain.
import { execFileSync } from 'node:child_process';
import { hash, randomBytes, randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { shiftcheck, test } from '../scripts/testing/command.ts';
import { folderIn, readPidFile } from '../server/hosting/cluster/folder.ts';
import { attachCluster } from '../server/hosting/cluster/private-cluster.ts';
import { query } from '../server/hosting/cluster/testing/servers.ts';
import { ADMIN } from '../server/testing/admin.ts';
import { apiClient } from '../server/testing/client.ts';
import { createPlant, type Plant } from '../server/testing/plant.ts';
import { signIn } from '../shared/access/api.ts';
import { listChecklists } from '../shared/checklists/api.ts';
import { addOperator, listOperators } from '../shared/operators/api.ts';
import { getPhoto } from '../shared/photos/api.ts';
import type { Intent } from '../shared/protocol/request.ts';
import type { Fetch } from '../web/api/call.ts';
import { countUnsent, readSettled } from '../web/store/outbox.ts';
import { saveEnrolment } from '../web/store/start-afresh.ts';
import { openTestTablet } from '../web/store/testing/tablet.ts';
import { roundRef } from '../web/view/rounds.ts';
import { setUpAdmin } from './support/admin.ts';
import { copied } from './support/copy.ts';

const TABLETS = 3;
const PROMISED_MS = 5000;
/** The load is bounded, whatever else goes wrong. */
const MOST_STEPS = 1000;
const PAUSE_MS = 150;

async function openTablet(plant: Plant, fetch: Fetch) {
  const tablet = await openTestTablet(fetch);
  const { deviceId, token, siteId, name } = await plant.enrol();
  await saveEnrolment(tablet.store, { deviceId, token, siteId, name });
  expect(await tablet.drain()).toBe('sent');
  const requestIds: string[] = [];
  const photos: string[] = [];
  return {
    ...tablet,
    requestIds,
    photos,
    receipted: async () =>
      (await readSettled(tablet.store, Infinity)).map(({ request }) => request.requestId),
    /** The newest operator answers the newest checklist, with a photo, and it syncs if it can. */
    async walk() {
      const checklist = tablet.screen().rows('checklistVersion').at(-1) ?? plant.checklist;
      const operatorId = (tablet.screen().rows('operator').at(-1) ?? plant.a).id;
      const jpeg = new Uint8Array([0xff, 0xd8, 0xff, ...randomBytes(5000)]);
      const photo = { sha256: hash('sha256', jpeg), jpeg: jpeg.buffer, createdAtMs: Date.now() };
      const round = roundRef(randomUUID(), checklist);
      const intents = plant.checkIds.map((checkId, index): Intent => {
        const body = { round, checkId, value: { status: 'ok' as const }, seen: [] };
        return { kind: 'confirm', body: index === 0 ? { ...body, photos: [photo.sha256] } : body };
      });
      const result = await tablet.record({ operatorId }, intents, [photo]);
      if (!result.saved) throw new Error(`Not saved: ${result.cause}`);
      requestIds.push(...result.entries.map(({ request }) => request.requestId));
      photos.push(photo.sha256);
      await tablet.drain();
    },
  };
}

/** Repeats each step until the function that it gives is called. */
function startLoad(steps: ((count: number) => Promise<unknown>)[]) {
  let stopping = false;
  const running = Promise.all(
    steps.map(async (step) => {
      for (let count = 0; count < MOST_STEPS && !stopping; count++) {
        await step(count);
        await sleep(PAUSE_MS);
      }
    }),
  );
  return () => {
    stopping = true;
    return running;
  };
}

function signalAll(pids: number[], signal: NodeJS.Signals) {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // A backend may have ended since it was listed.
    }
  }
}

function postgresPids(dataDir: string) {
  const postmaster = Number(readPidFile(folderIn(dataDir))?.pid);
  const children = execFileSync('pgrep', ['-P', String(postmaster)], { encoding: 'utf8' });
  return [postmaster, ...children.trim().split('\n').map(Number)];
}

async function fromLog(dataDir: string, column: string, where: string): Promise<string[]> {
  const { url, stop } = await attachCluster(dataDir);
  const rows = await query(url, `select ${column} as value from log where ${where}`).finally(stop);
  return rows.map((row) => row.value).sort();
}

/** Only those that were accepted in their own operator's name, with no doubt about it. */
function loggedRequests(dataDir: string): Promise<string[]> {
  const ownName = `data::json->'by'->>'id' = request::json->>'operatorId'`;
  const where = `outcome = 'accepted' and ${ownName} and data::json->'flags' is null`;
  return fromLog(dataDir, 'request_id', where);
}

test('S12 the server is killed under load and its disk is lost, and the copy and the tablets bring back everything', async ({
  folder,
  serve,
}) => {
  const [dataDir, copyDir] = [join(folder, 'data'), join(folder, 'copy')];
  const start = () => serve(['start', '--data', dataDir, '--copy-to', copyDir]);
  let server = await start();
  // The server comes back on another port, and to its callers at the same address.
  const reach = (path: string, init?: RequestInit) => fetch(server.url + path, init);
  const admin = apiClient(reach, {}, (await setUpAdmin(server)).headers);
  const plant = await createPlant(admin);
  const tablets = await Promise.all(
    Array.from({ length: TABLETS }, () => openTablet(plant, reach)),
  );
  const receipted = async () => (await Promise.all(tablets.map((each) => each.receipted()))).flat();
  await copied(admin);

  const consoleWork: { id: string; doneAtMs: number }[] = [];
  async function workInConsole(count: number) {
    const made =
      count % 2 === 0
        ? plant.console.call(addOperator, { body: { name: `Operator ${count}`, pin: '2580' } })
        : plant.publish({ title: `Round ${count}`, sections: plant.checklist.sections });
    const { id } = await made.catch(() => ({ id: undefined }));
    if (id) consoleWork.push({ id, doneAtMs: Date.now() });
  }
  const stopLoad = startLoad([workInConsole, ...tablets.map((tablet) => () => tablet.walk())]);
  await expect
    .poll(() => consoleWork[9] && Date.now() - consoleWork[9].doneAtMs > PROMISED_MS)
    .toBe(true);

  // The copy is mostly a few milliseconds behind. Holding it up makes sure that it lacks receipts.
  const { adminUrl } = await attachCluster(dataDir);
  const senders = await query(adminUrl, 'select pid from pg_stat_replication');
  const heldUpAtMs = Date.now();
  signalAll([senders[0].pid], 'SIGSTOP');
  // Then the tablets work on an operator and a checklist that it lacks too.
  const heldUpAfter = consoleWork.length + 1;
  const isHeld = ({ id }: { id: string }) =>
    tablets.some(({ screen }) => screen().row('operator', id) ?? screen().row('checklist', id));
  await expect.poll(() => consoleWork.slice(heldUpAfter).filter(isHeld).length).toBeGreaterThan(1);
  const before = (await receipted()).length;
  await expect.poll(async () => (await receipted()).length).toBeGreaterThan(before + 6 * TABLETS);

  // Frozen first, so that neither sees the other go and stops in good order.
  const doomed = [Number(server.pid), ...postgresPids(dataDir)];
  signalAll(doomed, 'SIGSTOP');
  signalAll(doomed, 'SIGKILL');
  // On a busy machine the hold-up may itself have lasted that long.
  const safeBeforeMs = Math.min(Date.now() - PROMISED_MS, heldUpAtMs - PROMISED_MS / 2);
  await server.stop('SIGKILL');
  await stopLoad();
  await rm(dataDir, { recursive: true, maxRetries: 5 });
  const hadReceipts = await receipted();
  for (const tablet of tablets) await tablet.walk();

  expect(await shiftcheck(['restore', copyDir, '--data', dataDir])).toMatchObject({ ok: true });
  server = await start();
  const inCopy = await loggedRequests(dataDir);
  expect(inCopy.length).toBeGreaterThan(0);
  expect(hadReceipts.filter((id) => !inCopy.includes(id))).not.toEqual([]);

  for (const tablet of tablets) {
    await expect.poll(() => tablet.drain()).toBe('sent');
    expect(await countUnsent(tablet.store)).toBe(0);
  }
  const made = tablets.flatMap(({ requestIds }) => requestIds).sort();
  expect(made).toEqual(expect.arrayContaining(hadReceipts));
  expect(await loggedRequests(dataDir)).toEqual(made);
  expect(await fromLog(dataDir, 'count(*)::int', 'outcome is not null')).toEqual([made.length]);
  expect(await fromLog(dataDir, 'distinct type', `type like '%.returned'`)).toEqual(
    expect.arrayContaining(['checklist.returned', 'operator.returned']),
  );

  await admin.call(signIn, { body: ADMIN });
  for (const sha256 of tablets.flatMap(({ photos }) => photos)) {
    const photo = await plant.console.call(getPhoto, { params: { sha256 } });
    expect(hash('sha256', Buffer.from(await photo.arrayBuffer()))).toBe(sha256);
  }
  const restored = [
    ...(await plant.console.call(listOperators)),
    ...(await plant.console.call(listChecklists)),
  ];
  const owed = consoleWork.filter(({ doneAtMs }) => doneAtMs < safeBeforeMs).map(({ id }) => id);
  expect(owed.length).toBeGreaterThan(0);
  expect(restored.map(({ id }) => id)).toEqual(expect.arrayContaining(owed));
  expect(await shiftcheck(['verify', '--data', dataDir])).toMatchObject({ ok: true });
});
