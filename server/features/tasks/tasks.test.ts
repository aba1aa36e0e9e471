import Papa from 'papaparse';
import { afterEach, expect, test } from 'vitest';
import { signIn } from '../../../shared/access/api.ts';
import { revokeDevice } from '../../../shared/devices/api.ts';
import { exportOrders, listTasks } from '../../../shared/tasks/api.ts';
import { LEASE_MS } from '../../../shared/tasks/task.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { prepareRestored } from '../../hosting/restore/prepare.ts';
import { ADMIN } from '../../testing/admin.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import {
  deliveredStory,
  newCandidate,
  openStory,
  verdictOf,
  waitingStory,
} from './testing/story.ts';

const server = await testServer();
const plant = await server.plant();
const other = await plant.enrol('Tablet 2');
const wait = (ms: number) => Object.assign(server.clock, { nowMs: server.deps.now() + ms });
afterEach(() => {
  server.clock.nowMs = undefined;
});

test('C1 one of many claims wins, and heartbeats keep it for as long as they come', async () => {
  const { tryClaim, tablet } = await openStory(server, plant);
  const rivals = [tablet, other].flatMap((by) =>
    [plant.a, plant.b].map(({ id }) => verdictOf(tryClaim(by, id))),
  );
  expect((await Promise.all(rivals)).toSorted()).toEqual([
    '200',
    ...Array(3).fill('409 task_held'),
  ]);

  const story = await waitingStory(server, plant);
  for (let beat = 0; beat < 2; beat++) {
    wait(LEASE_MS * 0.9);
    expect(await verdictOf(story.holder.heartbeat())).toBe('200');
  }
  expect(await verdictOf(story.tryClaim(other, plant.b.id))).toBe('409 task_held');
  wait(LEASE_MS);
  expect(await verdictOf(story.holder.heartbeat())).toBe('409 claim_lapsed');
});

test('C10 the same operator and tablet resume with a new generation, and get the same command', async () => {
  const { holder, command, claim, tablet, detail } = await deliveredStory(server, plant);
  wait(LEASE_MS);
  expect((await detail()).claim?.state).toBe('lapsed');
  const resumed = await claim(tablet, plant.a.id, command.execution_id);
  expect(resumed.claim).toMatchObject({ execution_id: command.execution_id, claim_generation: 2 });
  expect(await resumed.command()).toEqual(command);
  expect(await verdictOf(holder.pull())).toBe('409 claim_lapsed');
});

test('C10 anyone else starts a new execution, and gets the order that was not delivered', async () => {
  const { holder, authorise, claim, tryClaim, tablet, detail, candidates } = await waitingStory(
    server,
    plant,
  );
  await authorise();
  wait(LEASE_MS);
  const next = await claim(other, plant.a.id);
  expect(next.claim.execution_id).not.toBe(holder.claim.execution_id);
  expect(await detail()).toMatchObject({
    task: { status: 'WAITING_CONFIRMATION', outcome: { kind: 'taken_over' } },
    authorisations: [{ withdrawnAtMs: null }],
  });
  expect(await verdictOf(holder.pull())).toBe('409 task_held');
  expect(await holder.propose([...candidates])).toMatchObject({ outcome: 'rejected' });
  wait(LEASE_MS);
  expect(await verdictOf(tryClaim(tablet, plant.a.id, holder.claim.execution_id))).toBe(
    '409 task_held',
  );
  const resumed = await claim(other, plant.a.id, next.claim.execution_id);
  const command = await resumed.command();
  expect(command).toMatchObject({
    authorization_version: 1,
    execution_id: next.claim.execution_id,
  });
  expect(await verdictOf(resumed.ack(command))).toBe('200');
});

test('C10 anyone may reclaim a lapsed task: not after delivery, when a supervisor releases it in one step', async () => {
  const { command, claim, tryClaim, decide, tablet, need } = await deliveredStory(server, plant);
  wait(LEASE_MS);
  expect(await verdictOf(tryClaim(other, plant.b.id))).toBe('409 task_delivered');
  await plant.console.call(revokeDevice, { params: { deviceId: tablet.deviceId } });
  expect(await need()).toBe('task_revoked');
  expect(await verdictOf(tryClaim(other, plant.b.id))).toBe('409 task_delivered');
  expect(await decide({ kind: 'send_back', note: 'No' })).toBe('409 task_delivered');

  expect(await decide({ kind: 'release', reauthorise: true })).toBe('200');
  const next = await claim(other, plant.b.id);
  const again = await next.command();
  expect(again).toMatchObject({
    candidate: command.candidate,
    quantity: 3,
    authorization_version: 2,
    execution_id: next.claim.execution_id,
  });
  expect(await verdictOf(next.ack(again))).toBe('200');
});

test('C8 candidates go back and come again, an old proposal changes nothing, and none ends the task', async () => {
  const { holder, decide, detail, candidates, authorise } = await waitingStory(server, plant);
  expect(await holder.propose([])).toMatchObject({ outcome: 'rejected' });
  await decide({ kind: 'send_back', note: 'Too dear' });
  expect((await detail()).task).toMatchObject({ status: 'CLAIMED', outcome: { note: 'Too dear' } });
  expect(await holder.propose([...candidates], 0)).toMatchObject({ outcome: 'rejected' });
  await holder.propose([newCandidate('Cheap belt')], 1);
  expect(await authorise()).toBe('400 invalid');
  await decide({ kind: 'send_back', note: 'Wrong size' });
  await holder.propose([], 2);
  expect((await detail()).task.status).toBe('NO_PART_FOUND');
});

test('an order check counts only after the ACK, and a mismatch withdraws the order', async () => {
  const { holder, command, detail, need } = await deliveredStory(server, plant);
  expect(await holder.check(command, true)).toMatchObject({ outcome: 'rejected' });
  await holder.ack(command);
  wait(DAY_MS);
  expect(await holder.check(command, false)).toMatchObject({ outcome: 'accepted' });
  expect(await need()).toBe('task_mismatch');
  expect((await detail()).authorisations).toMatchObject([{ withdrawnAtMs: server.clock.nowMs }]);
});

test('a task is listed under the finding that its own joined, whichever arrived first', async () => {
  const fail = () =>
    newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[2], {
      value: { status: 'fail' },
    });
  const [first, joined] = [fail(), fail()];
  const open = () =>
    newRequest(plant.a.id, 'task.open', {
      finding: { id: joined.requestId, title: 'UPS' },
      sku: 'U-1',
      quantity: 1,
    });
  await other.sync(first, open(), joined, open());
  const { items } = await plant.console.call(listTasks, { query: { findingId: first.requestId } });
  expect(items.map(({ task }) => task.finding.id)).toEqual([first.requestId, joined.requestId]);
});

test('S11 a finished task leaves the tablets after a week, or five if its end is unread', async () => {
  const { decide, tablet, taskId, events, plant: own } = await openStory(server);
  await decide({ kind: 'cancel', note: 'In stores' });
  const rowOf = async () => (await tablet.sync()).changes.find(({ key }) => key === taskId)?.row;
  expect(await rowOf()).toMatchObject({ outcome: { kind: 'cancelled', note: 'In stores' } });
  const read = await openStory(server, own);
  await read.decide({ kind: 'cancel', note: 'In stores' });
  await tablet.sync(newRequest(own.a.id, 'task.read', { taskId: read.taskId, revision: 2 }));
  wait(7 * DAY_MS + 1);
  await openStory(server, own);
  expect(await read.events('task.archived')).toHaveLength(1);
  expect(await events('task.archived')).toEqual([]);
  wait(28 * DAY_MS);
  await openStory(server, own);
  expect(await rowOf()).toBeNull();
});

test('the export has one line for each standing order, and no formula', async () => {
  const checked = await deliveredStory(server);
  await checked.decide({ kind: 'release', reauthorise: true });
  const next = await checked.claim();
  const command = await next.command();
  await next.ack(command);
  await next.check(command, true);
  await (await deliveredStory(server, checked.plant)).decide({ kind: 'cancel', note: 'No' });
  const typed = await openStory(server, checked.plant);
  const candidate = { ...newCandidate('=1+1\n皮带, "B"'), sku: '@A1', price: '-2+3' };
  await (await typed.claim()).propose([candidate]);
  await typed.authorise(undefined, candidate.key);

  const response = await checked.plant.console.call(exportOrders);
  const bytes = new Uint8Array(await response.arrayBuffer());
  expect([...bytes.slice(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  const { data } = Papa.parse(new TextDecoder().decode(bytes), {
    header: true,
    skipEmptyLines: true,
  });
  expect(data).toMatchObject([
    {
      Part: `'=1+1\n皮带, "B"`,
      SKU: "'@A1",
      Price: "'-2+3",
      Quantity: '3',
      State: 'Awaiting order check',
    },
    { Task: checked.taskId, Version: '2', Part: 'Cogged belt', State: 'Checked: it matches' },
  ]);
});

test('C10 a restore flags every unfinished task, which then waits for a supervisor', async () => {
  const held = await deliveredStory(server, plant);
  const [open, ended] = [await openStory(server, plant), await openStory(server, plant)];
  await ended.decide({ kind: 'cancel', note: 'In stores' });
  await prepareRestored(server.deps, undefined);
  await server.admin.call(signIn, { body: ADMIN });

  expect(await verdictOf(held.holder.pull())).toBe('409 task_restored');
  expect(await verdictOf(held.holder.ack(held.command))).toBe('409 task_restored');
  expect(await verdictOf(open.tryClaim())).toBe('409 task_restored');
  expect(await ended.need()).toBeUndefined();

  const givenBack = { ...open.opening, requestId: crypto.randomUUID() };
  const { changes } = await open.tablet.sync(givenBack);
  expect(changes.find(({ key }) => key === givenBack.requestId)?.row).toMatchObject({
    restored: true,
  });

  expect(await held.decide({ kind: 'carry_on' })).toBe('200');
  expect(await held.holder.command()).toEqual(held.command);
});
