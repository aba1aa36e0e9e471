// The real tablet against the real server, when that is full or the tablet is over a limit (T15).
import { randomBytes } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { ALLOWANCES } from '../server/core/limits/allowances.ts';
import { createMeter } from '../server/core/limits/meter.ts';
import { query } from '../server/hosting/cluster/testing/servers.ts';
import { connect } from '../server/platform/database.ts';
import { RESERVE_BYTES } from '../server/platform/room.ts';
import { sha256Sync } from '../server/platform/secrets.ts';
import { appOn } from '../server/testing/app.ts';
import { apiClient, type Fetch, newRound } from '../server/testing/client.ts';
import { testServer } from '../server/testing/server.ts';
import { createEnrolCode } from '../shared/devices/api.ts';
import { MAX_PHOTO_BYTES, sendPhoto } from '../shared/photos/api.ts';
import { listRounds } from '../shared/rounds/api.ts';
import { HOUR_MS } from '../shared/time.ts';
import { saveEnrolment } from '../web/store/start-afresh.ts';
import { openTestTablet } from '../web/store/testing/tablet.ts';
import { waitingWork } from '../web/view/waiting.ts';

const server = await testServer();

function jpeg(bytes: number) {
  const body = Buffer.concat([Buffer.of(0xff, 0xd8, 0xff), randomBytes(16)], bytes);
  return { params: { sha256: sha256Sync(body) }, body };
}

async function tabletOn(fetch: Fetch) {
  const plant = await server.plant();
  const wire = await plant.enrol();
  const statuses: number[] = [];
  const tablet = await openTestTablet(async (path, init) => {
    const response = await fetch(path, init);
    statuses.push(response.status);
    return response;
  });
  const { deviceId, token, siteId, name } = wire;
  await saveEnrolment(tablet.store, { deviceId, token, siteId, name });
  await tablet.drain();

  const author = { operatorId: plant.a.id };
  function tap(count: number, photos?: Parameters<typeof tablet.record>[2]) {
    const intents = Array.from({ length: count }, () => {
      const where = { round: newRound(plant.checklist), checkId: plant.checkIds[0] };
      return { kind: 'confirm', body: { ...where, value: { status: 'ok' }, seen: [] } } as const;
    });
    return tablet.record(author, intents, photos);
  }

  /** What came of a drain, the statuses of its calls, and what is then waiting and blamed. */
  async function drain() {
    statuses.length = 0;
    const result = await tablet.drain();
    const screen = tablet.screen();
    const blamed = [...screen.entries(), ...screen.photos()].filter(({ failures }) => failures);
    return { result, statuses, waiting: waitingWork(screen).count, blamed: blamed.length };
  }
  return { plant, wire, tap, drain };
}

async function secondProcess(freeBytes?: () => Promise<number>) {
  const database = connect(server.url);
  afterAll(() => database.close());
  const { fetch } = await appOn(database.db, freeBytes);
  return { fetch, health: async () => (await fetch('/healthz')).status };
}

const disk = { freeBytes: RESERVE_BYTES };
const [local, remote] = [await secondProcess(async () => disk.freeBytes), await secondProcess()];

test('T15 on a disk that is nearly full a tablet makes one call and waits, and people still get in', async () => {
  const { plant, wire, tap, drain } = await tabletOn(local.fetch);
  await tap(40);
  disk.freeBytes--;

  expect(await local.health()).toBe(503);
  expect(await drain()).toEqual({ result: 'later', statuses: [503], waiting: 40, blamed: 0 });
  // 0.1.0 blames its work for a failure whenever an empty call then succeeds.
  const body = JSON.stringify({ cursor: null, requests: [] });
  const empty = await local.fetch('/api/v1/sync', { method: 'POST', headers: wire.headers, body });
  expect([empty.status, empty.headers.get('Retry-After')]).toEqual([503, '30']);
  const person = apiClient(local.fetch, plant.console.params, plant.console.headers);
  expect((await person.call(listRounds)).items).toEqual([]);
  expect(await person.call(createEnrolCode)).toHaveProperty('code');

  disk.freeBytes++;
  expect(await local.health()).toBe(200);
  expect(await drain()).toMatchObject({ result: 'sent', waiting: 0 });
});

test('T15 a database that has turned read-only is found out by a write, and is seen to recover', async () => {
  const { tap, drain } = await tabletOn(remote.fetch);
  async function setReadOnly(on: boolean) {
    const name = new URL(server.url).pathname.slice(1);
    await query(
      server.url.replace(name, 'postgres'),
      `alter database ${name} set default_transaction_read_only = ${on};
      select pg_terminate_backend(pid, 30000) from pg_stat_activity where datname = '${name}'`,
    );
  }
  await tap(40);
  await setReadOnly(true);

  // The first call may still meet a connection that was ended.
  await expect.poll(drain).toEqual({ result: 'later', statuses: [503], waiting: 40, blamed: 0 });
  expect(await remote.health()).toBe(503);

  await setReadOnly(false);
  await expect.poll(remote.health).toBe(200);
  expect(await drain()).toMatchObject({ result: 'sent', waiting: 0 });
});

test('T15 a tablet over its limit on photos keeps them unblamed, and its answers still go', async () => {
  const clock = { ms: 0 };
  server.deps.meter = createMeter(server.deps, server.deps.room, () => clock.ms);
  const { wire, tap, drain } = await tabletOn(server.fetch);
  for (let sent = 0; sent < ALLOWANCES.unnamedPhotos.atOnce; sent += MAX_PHOTO_BYTES)
    await wire.call(sendPhoto, jpeg(MAX_PHOTO_BYTES));

  const { params, body } = jpeg(1000);
  await tap(1, [{ ...params, jpeg: new Uint8Array(body).buffer, createdAtMs: 0 }]);
  expect(await drain()).toEqual({ result: 'later', statuses: [200, 429], waiting: 1, blamed: 0 });

  clock.ms += HOUR_MS;
  expect(await drain()).toMatchObject({ result: 'sent', waiting: 0 });
});
