import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { afterEach, expect, test } from 'vitest';
import { publishChecklist } from '../../../shared/checklists/api.ts';
import { type PartHeld, submitRequests, sync } from '../../../shared/protocol/api.ts';
import { type Change, childrenOf } from '../../../shared/protocol/rows.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { newConfirm, newRequest, newRound, type TestTablet } from '../../testing/client.ts';
import type { Plant } from '../../testing/plant.ts';
import { testServer } from '../../testing/server.ts';
import { rounds } from './tables.ts';

const server = await testServer();
const OK = { value: { status: 'ok' } } as const;
afterEach(() => {
  server.clock.nowMs = undefined;
});

/** A replica as a tablet keeps it, pulled in pages of `pageBytes`. */
function replicaOf(tablet: TestTablet, pageBytes?: number) {
  const rows = new Map<string, Change>();
  const pages: { bytes: number; changes: Change[] }[] = [];
  let held: (PartHeld & { text: string }) | undefined;

  async function page(): Promise<boolean> {
    const partHeld = held && { id: held.id, length: held.length };
    const body = { cursor: tablet.cursor, requests: [], pageBytes, partHeld };
    const { cursor, part, more, ...response } = await tablet.call(sync, { body });
    const text = part ? (held?.text ?? '').slice(0, part.offset) + part.text : '';
    const changes: Change[] = part?.last ? JSON.parse(text) : response.changes;
    held = part && { id: part.id, length: text.length, text };
    tablet.cursor = cursor;
    const bytes = Buffer.byteLength(part?.text ?? JSON.stringify(changes).slice(1));
    pages.push({ bytes, changes });
    for (const change of changes) {
      rows.set(`${change.type} ${change.key}`, change);
      for (const { type, prefix } of change.row ? [] : childrenOf(change))
        for (const key of rows.keys()) if (key.startsWith(`${type} ${prefix}`)) rows.delete(key);
    }
    return more;
  }

  /** Catches up, and gives the rows of one type whose keys start with `prefix`. */
  async function pull(type = '', prefix = '') {
    while (await page());
    const isWanted = (change: Change) =>
      change.row && change.type.startsWith(type) && change.key.startsWith(prefix);
    const wanted = [...rows.values()].filter(isWanted);
    return Object.fromEntries(wanted.map((each) => [`${each.type} ${each.key}`, each.row]));
  }
  const versions = async () =>
    Object.values(await pull('checklistVersion')).map((row) => row?.version);
  return { pages, page, pull, versions };
}

async function publishVersions(plant: Plant, count: number) {
  const { id: checklistId, sections } = plant.checklist;
  for (let basedOn = 1; basedOn < count; basedOn++) {
    const content = { title: `Version ${basedOn + 1}`, sections };
    await plant.console.call(publishChecklist, {
      params: { checklistId },
      body: { basedOn, content },
    });
  }
}

/** A round of three answers and a comment on version 1, pushed out by later ones on version 2. */
async function withArchivedRound() {
  const plant = await server.plant();
  const walker = await plant.enrol();
  const round = newRound(plant.checklist);
  const sectionId = plant.checklist.sections[0]?.id;
  const createdAtMs = Date.now() - 10 * DAY_MS;
  server.clock.nowMs = Date.now();
  await walker.sync(
    ...plant.checkIds.map((id) => ({ ...newConfirm(plant.a.id, round, id, OK), createdAtMs })),
    newRequest(plant.a.id, 'comment', { round, sectionId, text: 'Wet floor' }),
  );
  await publishVersions(plant, 2);
  const watcher = replicaOf(await plant.enrol(), 1000);
  const whole = await watcher.pull('', round.id);
  expect(Object.keys(whole)).toHaveLength(5);

  const walkAnother = () => {
    const another = newRound({ id: plant.checklist.id, version: 2 });
    const confirm = newConfirm(plant.a.id, another, plant.checkIds[0], OK);
    return walker.sync({ ...confirm, createdAtMs: server.clock.nowMs });
  };
  for (let count = 0; count < 9; count++) {
    server.clock.nowMs += DAY_MS;
    await walkAnother();
  }
  expect(await watcher.pull('', round.id)).toEqual({});
  const joiner = replicaOf(await plant.enrol());
  expect(await joiner.versions()).toEqual([2]);
  const conflict = newConfirm(plant.b.id, round, plant.checkIds[1], { value: { status: 'fail' } });
  return { plant, walker, round, whole, watcher, joiner, conflict, walkAnother };
}

test('S11 no page is larger than was asked, and a row that is comes whole in parts', async () => {
  const plant = await server.plant();
  const checks = Array.from({ length: 200 }, (_, index) => ({
    id: randomUUID(),
    kind: 'status' as const,
    label: `泵 "${index}" 🔥`,
  }));
  const big = await plant.publish({
    title: 'Big',
    sections: [{ id: randomUUID(), title: 'All', checks }],
  });
  const round = newRound(big);
  await (await plant.enrol()).sync(
    ...checks.map(({ id }) => newConfirm(plant.a.id, round, id, OK)),
  );

  const [small, large] = [replicaOf(await plant.enrol(), 2000), replicaOf(await plant.enrol())];
  expect(await small.pull()).toEqual(await large.pull());
  expect(large.pages).toHaveLength(1);
  const sizes = small.pages.map(({ bytes }) => bytes);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(2000);
  expect(sizes.reduce((sum, bytes) => sum + bytes)).toBeLessThan(1.01 * large.pages[0].bytes);
});

test('S11 a row that changes between two of its parts starts again', async () => {
  const plant = await server.plant();
  const [walker, round, [check]] = [await plant.enrol(), newRound(plant.checklist), plant.checkIds];
  const replica = replicaOf(await plant.enrol(), 1000);
  await walker.sync(newConfirm(plant.a.id, round, plant.checkIds[1], OK));
  await replica.pull();
  const first = newConfirm(plant.a.id, round, check, { ...OK, note: 'a'.repeat(3000) });
  await walker.sync(first);
  await replica.page();
  const note = 'b'.repeat(3000);
  await walker.sync(newConfirm(plant.a.id, round, check, { ...OK, note, seen: [first.requestId] }));
  expect(Object.values(await replica.pull('answer', `${round.id}/${check}`))).toMatchObject([
    { version: 2, standing: [{ note }] },
  ]);
});

test('S11 of 60 versions a tablet gets those in use, and one more when late work names it', async () => {
  const plant = await server.plant();
  const walker = await plant.enrol();
  const walk = (version: number) =>
    walker.sync(
      newConfirm(plant.a.id, newRound({ id: plant.checklist.id, version }), plant.checkIds[0], OK),
    );
  await walk(1);
  await publishVersions(plant, 60);
  const replica = replicaOf(await plant.enrol());
  expect(await replica.versions()).toEqual([1, 60]);

  replica.pages.length = 0;
  for (const version of [1, 7, 7, 60]) await walk(version);
  expect(await replica.versions()).toEqual([1, 60, 7]);
  const sent = replica.pages.flatMap(({ changes }) => changes);
  expect(sent.filter(({ type }) => type === 'checklistVersion')).toHaveLength(1);
  expect(await replicaOf(await plant.enrol()).versions()).toEqual([1, 7, 60]);
});

test('S11 a late conflict brings an archived round back whole, with its checklist version', async () => {
  const { plant, walker, round, whole, watcher, joiner, conflict } = await withArchivedRound();
  await walker.sync(conflict);
  const key = `answer ${round.id}/${plant.checkIds[1]}`;
  const conflicts = [expect.objectContaining({ requestId: conflict.requestId })];
  for (const replica of [watcher, joiner, replicaOf(await plant.enrol(), 1000)]) {
    expect(await replica.pull('', round.id)).toEqual({
      ...whole,
      [key]: { ...whole[key], conflicts },
    });
    expect((await replica.versions()).sort()).toEqual([1, 2]);
  }
});

test('S11 signing off an archived round sends tablets nothing', async () => {
  const { plant, round, watcher } = await withArchivedRound();
  const requests = [newRequest(null, 'review', { round, throughSeq: 0 })];
  const { receipts } = await plant.console.call(submitRequests, { body: { requests } });
  expect(receipts).toMatchObject([{ outcome: 'accepted' }]);
  expect(await watcher.pull('', round.id)).toEqual({});
});

test('S11 a conflict that 0.1.0 left in an archived round comes back with the next round', async () => {
  const { walker, round, whole, joiner, conflict, walkAnother } = await withArchivedRound();
  await walker.sync(conflict);
  await server.deps.db.update(rounds).set({ archived: true }).where(eq(rounds.id, round.id));
  expect(await joiner.pull('', round.id)).toEqual({});
  await walkAnother();
  expect(Object.keys(await joiner.pull('', round.id)).sort()).toEqual(Object.keys(whole).sort());
  expect(await joiner.versions()).toEqual([2, 1]);
});
