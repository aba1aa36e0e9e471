import { afterEach, expect, test } from 'vitest';
import { openStory, waitingStory } from '../../server/features/tasks/testing/story.ts';
import { testServer } from '../../server/testing/server.ts';
import { revokeDevice } from '../../shared/devices/api.ts';
import { type Command, fingerprint, snapshotOf } from '../../shared/tasks/command.ts';
import { LEASE_MS } from '../../shared/tasks/task.ts';
import type { Fetch } from '../../web/api/call.ts';
import { type Database, openDatabase } from '../../web/store/database.ts';
import { saveEnrolment } from '../../web/store/start-afresh.ts';
import { openTestTablet } from '../../web/store/testing/tablet.ts';
import { openVault } from '../../web/store/vault.ts';
import { AckOutstanding, createFollower } from '../../web/tasks/follower.ts';
import { authorisedCommand, type Holding, NOTHING_HELD } from '../../web/tasks/holding.ts';
import { stageOf } from '../../web/tasks/stage.ts';
import { viewTasks } from '../../web/tasks/view-tasks.ts';

const server = await testServer();
const plant = await server.plant();
const direct: Fetch = async (path, init) => server.fetch(path, init);
afterEach(() => {
  server.clock.nowMs = undefined;
});

/** The production store, drain and follower against the real app, with a command ready to pull. */
async function openFollower() {
  const story = await openStory(server, plant);
  const { taskId, candidates } = story;
  const { deviceId, token, siteId, name } = story.tablet;
  const page = await openTestTablet(direct);
  await saveEnrolment(page.store, { deviceId, token, siteId, name });
  await page.drain();

  const disk = openDatabase(`${page.name}-vault`);
  const tablet = {
    ackKeys: [] as (string | null)[],
    held: NOTHING_HELD,
    diskFull: false,
    tamper: undefined as ((command: Command) => Promise<object> | object) | undefined,
    loseAckResponses: false,
    pullsNothing: false,
  };
  const write: Database['write'] = (stores, work) =>
    tablet.diskFull
      ? Promise.reject(new DOMException('Full', 'QuotaExceededError'))
      : disk.write(stores, work);
  const fetch: Fetch = async (path, init) => {
    const response = await direct(path, init);
    if (path.endsWith('/ack'))
      tablet.ackKeys.push(new Headers(init.headers).get('Idempotency-Key'));
    if (path.endsWith('/ack') && tablet.loseAckResponses) throw new TypeError('Failed to fetch');
    if (path.endsWith('/next') && tablet.pullsNothing) return new Response(null, { status: 204 });
    return path.endsWith('/next') && tablet.tamper
      ? Response.json(await tablet.tamper(await response.json()))
      : response;
  };
  const start = () =>
    createFollower({
      ...{ store: page.store, mirror: page.screen, fetch, newId: () => crypto.randomUUID() },
      vault: openVault<Holding>({ ...disk, write }),
      onChange: (held) => Object.assign(tablet, { held }),
    });
  let follower = start();
  const task = () =>
    viewTasks(page.screen()).find(({ id }) => id === taskId) ?? expect.unreachable();

  await follower.claim(taskId, plant.a.id);
  await page.drain();
  const body = {
    taskId,
    executionId: task().execution?.id ?? '',
    turn: 0,
    candidates: [...candidates],
  };
  await page.record({ operatorId: plant.a.id }, [{ kind: 'task.propose', body }]);
  await page.drain();
  await story.authorise();

  return Object.assign(tablet, {
    ...{ story, page, disk, task },
    follower: () => follower,
    restart() {
      tablet.held = NOTHING_HELD;
      follower = start();
      return follower.load();
    },
    async heartbeat(operatorId = plant.a.id) {
      await page.drain();
      await follower.follow(operatorId);
    },
    shown: () => authorisedCommand(tablet.held, task()),
    records: () => disk.read(['local'], (tx) => tx.objectStore('local').getAll()),
  });
}

async function rehashed({ command_sha256: _, authorization_status, ...content }: Command) {
  return { ...content, authorization_status, command_sha256: await fingerprint(content) };
}

test('C5 C9 a changed field or a wrong hash sends no ACK, and the supervisor is told', async () => {
  const tablet = await openFollower();
  const [id, hash] = [crypto.randomUUID(), 'f'.repeat(64)];
  const proposed = tablet.story.candidates[1];
  const inCandidate = (change: object) => (command: Command) =>
    rehashed({ ...command, candidate: { ...command.candidate, ...change } });
  const changes = [
    ...[{ quantity: 30 }, { id }, { authorization_version: 2 }, { command_sha256: hash }].map(
      (change) => (command: Command) => ({ ...command, ...change }),
    ),
    // These come with a hash that fits, so each has to be caught by its own check.
    ...[
      ...[{ schema_version: 2 }, { type: 'PAY' }, { url: '/elsewhere' }, { quantity: 0 }],
      ...[
        { task_id: id },
        { execution_id: id },
        { task_content_sha256: hash },
        { original_sku: 'X' },
      ],
    ].map((change) => (command: Command) => rehashed({ ...command, ...change } as Command)),
    ...[
      ...[{ title: 'X' }, { sku_text: 'X' }, { price_text: '1' }, { candidate_key: id }],
      ...[{ card_signature: hash }, { detail_signature: hash }],
      ...[{ detail_evidence_sha256: hash }, { specification_evidence_sha256: hash }],
      await snapshotOf({ ...proposed, price: '¥3800.00' }, 2),
    ].map(inCandidate),
  ];
  for (const [index, tamper] of changes.entries()) {
    tablet.tamper = tamper;
    await tablet.heartbeat();
    expect(tablet.ackKeys, `change ${index}`).toEqual([]);
    expect(tablet.held.troubles.get(tablet.story.taskId)).toBe('verification');
  }
  expect(await tablet.story.need()).toBe('task_fault');

  tablet.tamper = inCandidate({});
  await tablet.heartbeat();
  expect(tablet.shown()).toMatchObject({ quantity: 3 });
  expect(await tablet.story.need()).toBeUndefined();
});

test("C5 evidence is held against the tablet's own photo", async () => {
  const tablet = await openFollower();
  const keepPhoto = (content: string) =>
    tablet.page.store.write(['photoBytes'], (tx) =>
      tx
        .objectStore('photoBytes')
        .put(new TextEncoder().encode(content).buffer, tablet.story.candidates[1].labelPhoto),
    );
  await keepPhoto('Another picture');
  await tablet.heartbeat();
  expect(tablet.ackKeys).toEqual([]);
  await keepPhoto('Cogged belt label');
  await tablet.heartbeat();
  expect(tablet.ackKeys).toHaveLength(1);
});

test('C5 a failed save sends no ACK, and a good one leaves no plain text', async () => {
  const tablet = await openFollower();
  tablet.diskFull = true;
  await tablet.heartbeat();
  expect(tablet.ackKeys).toEqual([]);
  expect(tablet.held.troubles.get(tablet.story.taskId)).toBe('storage');

  tablet.diskFull = false;
  await tablet.heartbeat();
  expect(tablet.shown()).toBeDefined();
  const [record] = (await tablet.records()) as { key: CryptoKey; ciphertext: ArrayBuffer }[];
  expect(record?.key.extractable).toBe(false);
  expect(new TextDecoder().decode(record?.ciphertext)).not.toMatch(/CREATE_PENDING|claim_token/);
});

test('C7 a lost ACK response is retried with its key after a restart, and holds up other claims', async () => {
  const tablet = await openFollower();
  const next = await openStory(server, plant);
  tablet.loseAckResponses = true;
  await tablet.heartbeat();
  await tablet.restart();
  expect(tablet.shown()).toBeUndefined();
  await expect(tablet.follower().claim(next.taskId, plant.a.id)).rejects.toThrow(AckOutstanding);

  tablet.loseAckResponses = false;
  server.clock.nowMs = Date.now() + LEASE_MS;
  await tablet.heartbeat();
  await tablet.heartbeat();
  expect(tablet.ackKeys).toEqual([tablet.ackKeys[0], tablet.ackKeys[0]]);
  expect(await tablet.story.events('task.resumed')).toHaveLength(1);
  expect(await tablet.story.events('ORDER_AUTHORIZATION_ACKNOWLEDGED')).toHaveLength(1);
  await tablet.restart();
  expect(tablet.shown()).toBeDefined();
  await tablet.follower().claim(next.taskId, plant.a.id);
});

test.each(['copy', 'key'])(
  'C3 a tablet that lost its %s pulls the same command again',
  async (lost) => {
    const tablet = await openFollower();
    await tablet.heartbeat();
    const sha256 = tablet.shown()?.command_sha256 ?? expect.unreachable();
    const name = `vault/${tablet.story.taskId}`;
    await tablet.disk.write(['local'], async (tx) => {
      const local = tx.objectStore('local');
      await (lost === 'copy'
        ? local.clear()
        : local.put({ ...((await local.get(name)) as object), key: null }, name));
    });
    await tablet.restart();
    expect(tablet.shown()).toBeUndefined();
    await tablet.heartbeat();
    expect(tablet.shown()?.command_sha256).toBe(sha256);
    expect(await tablet.story.events('ORDER_AUTHORIZATION_ACKNOWLEDGED')).toHaveLength(1);
  },
);

test('C7 the tablet follows each pull: another status is acknowledged again, and a 204 drops the copy', async () => {
  const tablet = await openFollower();
  await tablet.heartbeat();
  tablet.tamper = (command) => ({ ...command, authorization_status: 'DELIVERED' });
  await tablet.heartbeat();
  expect(tablet.ackKeys).toHaveLength(2);
  tablet.pullsNothing = true;
  await tablet.heartbeat();
  await tablet.restart();
  expect(tablet.shown()).toBeUndefined();
});

test('C9 a cancellation drops the copy even before the replica hears of it, and so does a revocation', async () => {
  const cancelled = await openFollower();
  await cancelled.heartbeat();
  await cancelled.story.decide({ kind: 'cancel', note: 'In stores' });
  await cancelled.follower().follow(plant.a.id);
  expect(cancelled.shown()).toBeUndefined();
  expect(await cancelled.records()).toEqual([]);

  const revoked = await openFollower();
  await revoked.heartbeat();
  await plant.console.call(revokeDevice, { params: { deviceId: revoked.story.tablet.deviceId } });
  await revoked.heartbeat();
  expect(revoked.page.screen().link?.refused).toBe(true);
  expect(await revoked.records()).toEqual([]);
});

test("C10 a shared tablet lets the last operator's claim lapse, and the next one gets the order", async () => {
  const tablet = await openFollower();
  const { taskId } = tablet.story;
  server.clock.nowMs = Date.now() + LEASE_MS;
  await tablet.heartbeat(plant.b.id);
  await tablet.follower().claim(taskId, plant.b.id);
  await tablet.heartbeat(plant.a.id);
  expect(tablet.ackKeys).toEqual([]);
  expect(tablet.task()).toMatchObject({
    order: { state: 'undelivered' },
    outcome: { kind: 'taken_over', by: plant.b.name },
  });
  await tablet.heartbeat(plant.b.id);
  expect(tablet.shown()).toMatchObject({ quantity: 3, authorization_version: 1 });
});

test('C10 a released order shows as authorised, and a revocation stops only what the tablet holds', async () => {
  const tablet = await openFollower();
  const stage = (operatorId: string, task = tablet.task()) =>
    stageOf(task, tablet.held, operatorId, tablet.page.screen().link);
  const others = await waitingStory(server, plant);
  await tablet.heartbeat();
  await tablet.story.decide({ kind: 'release', reauthorise: true });
  await tablet.heartbeat();
  expect(stage(plant.b.id)).toBe('ordered');
  await tablet.follower().claim(tablet.story.taskId, plant.b.id);
  await tablet.heartbeat(plant.b.id);
  await tablet.page.drain();
  expect([stage(plant.b.id), stage(plant.a.id)]).toEqual(['authorised', 'elsewhere']);

  await plant.console.call(revokeDevice, { params: { deviceId: tablet.story.tablet.deviceId } });
  await tablet.heartbeat(plant.b.id);
  const elsewhere = viewTasks(tablet.page.screen()).find(({ id }) => id === others.taskId);
  expect([stage(plant.b.id), stage(plant.b.id, elsewhere)]).toEqual(['stopped', 'elsewhere']);
});

test('an order check that was saved before a revocation counts once the tablet is enrolled again', async () => {
  const { story, page, heartbeat, shown } = await openFollower();
  await heartbeat();
  const { id: commandId, execution_id: executionId } = shown() ?? expect.unreachable();
  const body = { taskId: story.taskId, executionId, commandId, matches: true };
  await page.record({ operatorId: plant.a.id }, [{ kind: 'task.check', body }]);
  await plant.console.call(revokeDevice, { params: { deviceId: story.tablet.deviceId } });
  await page.drain();
  expect(await story.need()).toBe('task_revoked');

  const { deviceId, token, siteId, name } = await plant.enrol();
  await saveEnrolment(page.store, { deviceId, token, siteId, name });
  await page.drain();
  expect((await story.detail()).task.status).toBe('CHECKED');
});
