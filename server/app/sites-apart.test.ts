import { expect, test, vi } from 'vitest';
import { createEnrolCode } from '../../shared/devices/api.ts';
import { SILENT_AFTER_MS } from '../../shared/devices/silence.ts';
import { listFindings } from '../../shared/findings/api.ts';
import { listRounds } from '../../shared/rounds/api.ts';
import { silentTabletsWork } from '../features/alerts/silent-tablets.ts';
import { connected } from '../hosting/backup/database.ts';
import { query } from '../hosting/cluster/testing/servers.ts';
import { WRITES_AT_ONCE } from '../platform/deps.ts';
import { CALLS_AT_ONCE, CALLS_IN_A_LANE } from '../platform/http/call-queue.ts';
import { newConfirm, newRound } from '../testing/client.ts';
import type { Plant } from '../testing/plant.ts';
import { testServer } from '../testing/server.ts';

const server = await testServer();
/** More than there are connections, or places in the queue. */
const CROWD = CALLS_AT_ONCE + 4;

const crowd = <T>(call: () => Promise<T>) => Promise.all(Array.from({ length: CROWD }, call));

function tick({ a, checklist, checkIds }: Plant) {
  return newConfirm(a.id, newRound(checklist), checkIds[0], { value: { status: 'ok' } });
}

/** Holds a lock from outside the server, until `meanwhile` has ended. */
function whileLocked(lock: string, meanwhile: () => Promise<void>) {
  return connected(server.url, (sql) => sql.begin((tx) => tx.unsafe(lock).then(meanwhile)));
}

const lockOf = ({ site }: Plant) => `select from sites where id = '${site.id}' for no key update`;

async function connectionsWaiting() {
  const waiting = await query(
    server.url,
    "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'",
  );
  return waiting.length;
}

async function expectServed(plant: Plant) {
  const tablet = await plant.enrol();
  expect((await tablet.sync(tick(plant))).receipts).toMatchObject([{ outcome: 'accepted' }]);
  expect((await plant.console.call(listRounds)).items).toHaveLength(1);
  expect((await server.fetch('/healthz')).status).toBe(200);
}

test('tablets and people who wait for the locks of three sites hold up no other site', async () => {
  const locked = [await server.plant(), await server.plant(), await server.plant()];
  const other = await server.plant();
  const tablets = await Promise.all(locked.map((plant) => plant.enrol()));
  const [calls, writes] = [vi.spyOn(server.deps, 'queueCall'), vi.spyOn(server.deps, 'queueWrite')];
  const syncs: Promise<{ receipts: unknown[] }[]>[] = [];
  const codes: Promise<unknown>[] = [];

  await whileLocked(locked.map(lockOf).join(';'), async () => {
    for (const [index, plant] of locked.entries()) {
      syncs.push(crowd(() => tablets[index].sync(tick(plant))));
      codes.push(crowd(() => plant.console.call(createEnrolCode)));
    }
    await expect.poll(() => calls.mock.calls.length).toBe(3 * CROWD);
    await expect.poll(() => writes.mock.calls.length).toBe(3 * (CROWD + CALLS_IN_A_LANE));
    await expect.poll(connectionsWaiting).toBe(3 * WRITES_AT_ONCE);

    await expectServed(other);
    expect((await locked[0].console.call(listRounds)).items).toEqual([]);
  });

  await Promise.all(codes);
  const receipts = (await Promise.all(syncs)).flat().flatMap((response) => response.receipts);
  expect(receipts).toMatchObject(Array(3 * CROWD).fill({ outcome: 'accepted' }));
  vi.restoreAllMocks();
});

test("a site's slow reads take only their share of the connections", async () => {
  const [busy, other] = [await server.plant(), await server.plant()];
  const calls = vi.spyOn(server.deps, 'queueCall');
  let reads: Promise<unknown[]> | undefined;

  await whileLocked('lock table findings', async () => {
    reads = crowd(() => busy.console.call(listFindings));
    await expect.poll(() => calls.mock.calls.length).toBe(CROWD);
    await expect.poll(connectionsWaiting).toBe(CALLS_IN_A_LANE);
    expect(await other.console.call(createEnrolCode)).toHaveProperty('code');
    // With every other connection in use, none of these may be sent behind a read that is stuck.
    let answered = 0;
    for (let n = 0; n < 5 * CROWD; n++)
      server.deps.db.execute('select pg_sleep(0.01)').then(() => answered++);
    await expect.poll(() => answered).toBe(5 * CROWD);
    expect((await other.console.call(listRounds)).items).toEqual([]);
  });

  expect(await reads).toHaveLength(CROWD);
  vi.restoreAllMocks();
});

test('timed work goes on past a locked site, and reaches that one once it is free', async () => {
  const plants = [await server.plant(), await server.plant()];
  const tablets = [await plants[0].enrol(), await plants[1].enrol()];
  const timesTold = () =>
    Promise.all(
      tablets.map(async ({ deviceId }) => {
        const told = `select from log where type = 'tablet.silent' and subject = '${deviceId}'`;
        return (await query(server.url, told)).length;
      }),
    );
  const run = () => silentTabletsWork.run(server.deps, new AbortController().signal);
  server.clock.nowMs = Date.now() + SILENT_AFTER_MS + 1;
  let first: Promise<void> | undefined;

  await whileLocked(lockOf(plants[0]), async () => {
    first = run();
    await expect.poll(timesTold).toEqual([0, 1]);
    await expect.poll(connectionsWaiting).toBe(1);
    await run();
    expect(await connectionsWaiting()).toBe(1);
  });

  await first;
  expect(await timesTold()).toEqual([1, 1]);
});
