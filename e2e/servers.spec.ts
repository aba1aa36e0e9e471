import { expect } from '@playwright/test';
import { logLines, shiftcheck, test } from '../scripts/testing/command.ts';
import { connected } from '../server/hosting/backup/database.ts';
import { query } from '../server/hosting/cluster/testing/servers.ts';
import { ADMIN } from '../server/testing/admin.ts';
import { newConfirm, newRound, type TestTablet } from '../server/testing/client.ts';
import { createPlant, type Plant } from '../server/testing/plant.ts';
import { freshDatabase } from '../server/testing/postgres.ts';
import { getSession } from '../shared/access/api.ts';
import { sync } from '../shared/protocol/api.ts';
import { clientOf, setUpAdmin } from './support/admin.ts';
import { findProgram } from './support/browser-path.ts';
import type { ServerProcess } from './support/server-process.ts';

const TABLETS = 5;
const PASSES = 12;

function send({ url }: ServerProcess, { headers }: TestTablet, requests: unknown[]) {
  return clientOf(url).call(sync, { headers, body: { cursor: null, requests } });
}

function tick({ a, checklist, checkIds }: Plant) {
  return newConfirm(a.id, newRound(checklist), checkIds[0], { value: { status: 'ok' } });
}

/** Holds every site's lock until `start`'s request waits for it, and `meanwhile` has run. */
async function whileWaiting<T>(url: string, start: () => Promise<T>, meanwhile: () => unknown) {
  return connected(url, (sql) =>
    sql.begin(async (tx) => {
      await tx`select from sites for no key update`;
      const outcome = start().catch((error: Error) => error);
      const waiting = () =>
        tx`select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))`;
      await expect.poll(waiting).toHaveLength(1);
      await meanwhile();
      return { outcome };
    }),
  );
}

for (const pooled of [false, true]) {
  test(`S1 S2 two servers ${pooled ? 'behind PgBouncer' : 'on one database'} start together, one is killed under load, and nothing is lost or doubled`, async ({
    bench,
    serve,
  }) => {
    const direct = await freshDatabase({ empty: true });
    const env = {
      DATABASE_URL: pooled
        ? await bench.pool(findProgram('pgbouncer') ?? 'pgbouncer', direct)
        : direct,
    };
    const [doomed, survivor] = await Promise.all([serve(['start'], env), serve(['start'], env)]);
    const admin = await setUpAdmin(doomed);
    const plant = await createPlant(admin);
    await clientOf(survivor.url).call(getSession, { headers: admin.headers });
    const tablets = await Promise.all(Array.from({ length: TABLETS }, () => plant.enrol()));

    const given = new Map<string, number>();
    let [answeredByDoomed, cutOff] = [0, 0];
    async function walk(tablet: TestTablet) {
      const round = newRound(plant.checklist);
      const seen = plant.checkIds.map((): string[] => []);
      for (let pass = 1; pass <= PASSES; pass++) {
        const value = { status: pass % 2 ? 'ok' : 'fail' } as const;
        const batch = plant.checkIds.map((id, index) =>
          newConfirm(plant.a.id, round, id, { value, seen: [...seen[index]] }),
        );
        // Both get each batch at once, as when a tablet retries through a load balancer.
        const [first, { receipts }] = await Promise.all([
          send(doomed, tablet, batch).catch(() => void cutOff++),
          send(survivor, tablet, batch),
        ]);
        expect(receipts).toMatchObject(
          batch.map(({ requestId }) => ({ requestId, outcome: 'accepted', version: pass })),
        );
        if (first) expect(first.receipts).toEqual(receipts);
        if (first && ++answeredByDoomed === (TABLETS * PASSES) / 3) await doomed.stop('SIGKILL');
        receipts.forEach(({ requestId, seq }, index) => {
          given.set(requestId, seq);
          seen[index].push(requestId);
        });
      }
    }
    await Promise.all(tablets.map(walk));

    expect(cutOff).toBeGreaterThan(0);
    const logged = await query(
      direct,
      'select request_id, seq::int from log where outcome is not null',
    );
    expect(logged).toHaveLength(TABLETS * PASSES * 3);
    expect(new Map(logged.map((row) => [row.request_id, row.seq]))).toEqual(given);
    expect(await shiftcheck(['verify'], env)).toMatchObject({ ok: true });
  });
}

test("S1 a frozen server loses the site's lock, and a stopping one finishes its requests", async ({
  bench,
  serve,
}) => {
  const direct = await freshDatabase();
  const env = { DATABASE_URL: await bench.pool(findProgram('pgbouncer') ?? 'pgbouncer', direct) };
  const [frozen, other] = await Promise.all([serve(['start'], env), serve(['start'], env)]);
  const plant = await createPlant(await setUpAdmin(other));
  const tablet = await plant.enrol();

  const requests = [tick(plant)];
  const signal = (name: string) => process.kill(Number(frozen.pid), name);
  const stuck = await whileWaiting(
    direct,
    () => send(frozen, tablet, requests),
    () => signal('SIGSTOP'),
  );
  const { receipts } = await send(other, tablet, requests).finally(() => signal('SIGCONT'));
  expect(receipts).toMatchObject([{ outcome: 'accepted', version: 1 }]);
  expect(await stuck.outcome).toMatchObject({ code: 'server_fault' });
  expect((await send(frozen, tablet, requests)).receipts).toEqual(receipts);

  let stopped: Promise<void> | undefined;
  const last = await whileWaiting(
    direct,
    () => send(other, tablet, [tick(plant)]),
    async () => {
      stopped = other.stop();
      await expect.poll(other.logs).toContain('"stopping"');
    },
  );
  expect(await last.outcome).toMatchObject({ receipts: [{ outcome: 'accepted' }] });
  await stopped;
});

test('a receipt survives a database crash although synchronous_commit is off, and logs and metrics tell of it', async ({
  bench,
  serve,
}) => {
  const database = await bench.primary('--synchronous_commit=off', '--wal_writer_delay=10s');
  const server = await serve(['start', '--metrics-port', '0'], { DATABASE_URL: database.url });
  const admin = await setUpAdmin(server);
  const plant = await createPlant(admin);
  const tablet = await plant.enrol();
  const { receipts, headSeq } = await tablet.sync(tick(plant));
  await database.crash();

  const { metricsPort } = logLines(server).find(({ msg }) => msg === 'listening');
  const metrics = async () => (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  const health = async () => (await fetch(`${server.url}/healthz?token=${tablet.token}`)).status;
  const down = await Promise.all([health(), metrics(), tablet.sync().catch(({ code }) => code)]);
  expect(down).toEqual([503, expect.stringContaining('shiftcheck_database_up 0'), 'server_fault']);

  await database.start();
  const logged = await query(database.url, 'select request_id from log where outcome is not null');
  expect(logged.map((row) => row.request_id)).toEqual([receipts[0].requestId]);
  await expect.poll(health).toBe(200);

  await expect.poll(metrics).toContain(`shiftcheck_log_events{site="${plant.site.id}"} ${headSeq}`);
  expect(await metrics()).toContain('_count{method="POST",route="/api/v1/sync",status="200"} 1');
  expect(await (await fetch(`${server.url}/metrics`)).text()).not.toContain('shiftcheck_');
  expect(logLines(server)).toContainEqual(
    expect.objectContaining({
      method: 'POST',
      path: '/api/v1/sync',
      status: 200,
      address: '127.0.0.1',
    }),
  );
  const secrets = [
    tablet.token,
    ADMIN.password,
    /setup#(\S+)/.exec(server.output)?.[1],
    /=(\w+)/.exec(admin.headers.cookie)?.[1],
  ];
  for (const secret of secrets) expect(server.logs()).not.toContain(secret);
  await server.stop();
});
