import { expect, test } from 'vitest';
import { sync } from '../../../shared/protocol/api.ts';
import type { Change } from '../../../shared/protocol/rows.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { createOperator } from '../../features/operators/operators.ts';
import { newConfirm, newRound, type TestTablet } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { writeSite } from '../log/write-site.ts';

const server = await testServer();
const OK = { value: { status: 'ok' } } as const;

async function pullAll(tablet: TestTablet) {
  const pages: Change[][] = [];
  for (let more = true; more; ) {
    const response = await tablet.sync();
    pages.push(response.changes);
    more = response.more;
  }
  return pages;
}

const keysOf = (changes: Change[], type: string) =>
  changes.filter((change) => change.type === type && change.row).map(({ key }) => key);

test("S11 a pull comes in pages that hold every row once, and none of another site's", async () => {
  const [plant, other] = [await server.plant(), await server.plant()];
  await (await other.enrol()).sync(
    newConfirm(other.a.id, newRound(other.checklist), other.checkIds[0], OK),
  );
  const rounds = Array.from({ length: 300 }, () => newRound(plant.checklist));
  const confirms = rounds.flatMap((round) =>
    plant.checkIds.map((id) => newConfirm(plant.a.id, round, id, OK)),
  );
  await (await plant.enrol()).sync(...confirms);

  const pages = await pullAll(await plant.enrol());
  expect(pages).toHaveLength(2);
  expect(keysOf(pages.flat(), 'answer')).toEqual(
    rounds.flatMap(({ id }) => plant.checkIds.map((check) => `${id}/${check}`)),
  );
  expect(keysOf(pages.flat(), 'operator')).toEqual([plant.a.id, plant.b.id]);
});

test('S1 a pull while a writer is held open does not wait, and misses nothing', async () => {
  const plant = await server.plant();
  const tablet = await plant.enrol();
  await pullAll(tablet);
  const late = await writeSite(
    server.deps,
    plant.site.id,
    { kind: 'user', id: 'id', name: 'Slow' },
    async (write) => {
      const operator = await createOperator(write, 'Operator C', '3333');
      expect((await tablet.sync()).changes).toEqual([]);
      return operator;
    },
  );
  expect(keysOf((await tablet.sync()).changes, 'operator')).toEqual([late.id]);
});

test('S11 old rounds leave every tablet, except those left unfinished for a week or with an open conflict', async () => {
  const plant = await server.plant();
  const [check] = plant.checkIds;
  const tablet = await plant.enrol();
  const rounds = Array.from({ length: 12 }, () => newRound(plant.checklist));
  const startMs = Date.now();
  for (const [day, round] of rounds.entries()) {
    server.clock.nowMs = startMs + day * DAY_MS;
    const conflicting = newConfirm(plant.b.id, round, check, { value: null });
    await tablet.sync({
      ...newConfirm(plant.a.id, round, check, OK),
      createdAtMs: server.clock.nowMs,
    });
    if (day === 0) await tablet.sync(conflicting);
  }

  const kept = [rounds[0], ...rounds.slice(-8)].map((round) => round?.id);
  const pulled = (await pullAll(await plant.enrol())).flat();
  server.clock.nowMs = undefined;
  expect(keysOf(pulled, 'round')).toEqual(kept);
  expect(keysOf(pulled, 'answer')).toEqual(kept.map((id) => `${id}/${check}`));
});

test('S12 a cursor whose head this log does not hold gets a reset, and its requests wait', async () => {
  const [plant, other] = [await server.plant(), await server.plant()];
  const tablet = await plant.enrol();
  const requests = [newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[0], OK)];
  for (const cursor of [(await (await other.enrol()).sync()).cursor, 'nonsense']) {
    const response = await tablet.call(sync, { body: { cursor, requests } });
    expect(response).toMatchObject({ reset: true, receipts: [] });
    expect(keysOf(response.changes, 'site')).toEqual([plant.site.id]);
    expect(keysOf(response.changes, 'answer')).toEqual([]);
  }
});
