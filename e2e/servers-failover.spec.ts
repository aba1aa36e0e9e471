import 'fake-indexeddb/auto';
import { randomUUID } from 'node:crypto';
import { expect } from '@playwright/test';
import { shiftcheck, test } from '../scripts/testing/command.ts';
import { query } from '../server/hosting/cluster/testing/servers.ts';
import { waitFor } from '../server/platform/wait-for.ts';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { createPlant, type Plant } from '../server/testing/plant.ts';
import { countUnsent, readSettled, saveRequests } from '../web/store/outbox.ts';
import { saveEnrolment } from '../web/store/start-afresh.ts';
import { openStore } from '../web/store/store.ts';
import { drain } from '../web/sync/drain.ts';
import { setUpAdmin } from './support/admin.ts';

const TABLETS = 4;
const MAX_TAPS_EACH = 300;

/** The app's own store and drain, with no screen. */
async function storeTablet(plant: Plant) {
  const { deviceId, token, siteId, name, fetch } = await plant.enrol();
  const store = openStore(randomUUID());
  await saveEnrolment(store, { deviceId, token, siteId, name });
  const made: string[] = [];
  const send = () => drain({ store, now: Date.now, fetch });
  async function tap() {
    const confirm = newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[0], {
      value: { status: 'ok' },
    });
    await saveRequests(store, siteId, [confirm]);
    made.push(confirm.requestId);
    return send();
  }
  const receipts = async () => (await readSettled(store, Infinity)).map(({ receipt }) => receipt);
  return { store, made, tap, send, receipts };
}

async function loggedIn(url: string) {
  const rows = await query(
    url,
    'select request_id, seq::int from log where outcome is not null order by seq',
  );
  return rows.map((row) => ({ requestId: row.request_id, seq: row.seq, outcome: 'accepted' }));
}

test('S12 T11 a lagging replica is promoted under load, and the tablets put back what it lacked', async ({
  bench,
  serve,
}) => {
  const primary = await bench.primary();
  const replica = await bench.replicaOf(primary);
  const hosts = `127.0.0.1:${primary.port},127.0.0.1:${replica.port}`;
  const server = await serve(['start'], {
    DATABASE_URL: `postgres://postgres@${hosts}/postgres?target_session_attrs=read-write`,
  });
  const plant = await createPlant(await setUpAdmin(server));
  const tablets = await Promise.all(Array.from({ length: TABLETS }, () => storeTablet(plant)));
  // One taps only when told to, so that it is idle during the failover and must notice by itself.
  const [quiet, ...busy] = tablets;

  let walking = true;
  const load = busy.map(async (tablet) => {
    while (walking && tablet.made.length < MAX_TAPS_EACH) await tablet.tap();
  });
  try {
    await quiet.tap();
    const replicated = async () =>
      (await loggedIn(replica.url).catch(() => [])).map(({ requestId }) => requestId);
    await expect.poll(replicated).toContain(quiet.made[0]);

    await query(replica.url, "alter system set primary_conninfo = ''");
    await query(replica.url, 'select pg_reload_conf()');
    await expect.poll(() => query(replica.url, 'select from pg_stat_wal_receiver')).toHaveLength(0);
    for (let taps = 0; taps < 5; taps++) expect(await quiet.tap()).toBe('sent');

    await primary.crash();
    await query(replica.url, 'select pg_promote()');
    const promoted = await replicated();
    expect(quiet.made.filter((id) => !promoted.includes(id))).toHaveLength(5);
    expect(await countUnsent(quiet.store)).toBe(0);
    expect(await waitFor(async () => (await quiet.send()) === 'sent' || undefined, 60_000)).toBe(
      true,
    );
  } finally {
    walking = false;
    await Promise.all(load);
  }

  for (const tablet of tablets) await expect.poll(tablet.send).toBe('sent');
  const logged = await loggedIn(replica.url);
  expect(logged.map(({ requestId }) => requestId).sort()).toEqual(
    tablets.flatMap(({ made }) => made).sort(),
  );
  const held = (await Promise.all(tablets.map((tablet) => tablet.receipts()))).flat();
  expect(held.sort((a, b) => a.seq - b.seq)).toMatchObject(logged);
  expect(await shiftcheck(['verify'], { DATABASE_URL: replica.url })).toMatchObject({ ok: true });
  await server.stop();
});
