import { readSheet } from 'read-excel-file/node';
import { afterEach, expect, test } from 'vitest';
import { getInbox } from '../../../shared/inbox/api.ts';
import { operatorTaskNeed } from '../../../shared/inbox/rule.ts';
import { exportOrderSheet } from '../../../shared/records/api.ts';
import { getTask } from '../../../shared/tasks/api.ts';
import { getLease } from '../../../shared/tasks/claim-api.ts';
import { mismatchesOf } from '../../../shared/tasks/same-part.ts';
import {
  KEEP_WAITING_MS,
  LEASE_MS,
  UNCHECKED_MS,
  UNDELIVERED_MS,
} from '../../../shared/tasks/task.ts';
import { unreadBy } from '../../../shared/tasks/unread.ts';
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

type Story = Awaited<ReturnType<typeof openStory>>;
const NOTE = 'It is 2 mm too wide';

async function operatorsNeeds({ detail }: Story) {
  const { task } = await detail();
  return [plant.a, plant.b].map(({ id }) => operatorTaskNeed(task, id)?.reason);
}

/** Operator A has the order, and will find that the part is wrong. */
async function wrongPartStory(site = plant) {
  const story = await deliveredStory(server, site);
  await story.holder.ack(story.command);
  return { ...story, mismatch: () => story.holder.check(story.command, false, NOTE) };
}

test('C10 an order reaches the next operator on the tablet at once, and others after the lease', async () => {
  const story = await waitingStory(server, plant);
  const { tablet, taskId, tryClaim, need } = story;
  const heldUntil = async (by: typeof tablet) =>
    (await by.call(getLease, { params: { task_id: taskId } })).held_until_ms;
  expect(await heldUntil(tablet)).toBe(story.holder.claim.lease_expires_at_ms);
  await story.authorise();
  expect(await operatorsNeeds(story)).toEqual(['task_undelivered', 'task_undelivered']);
  expect(await need()).toBeUndefined();

  expect(await heldUntil(other)).toBe(story.holder.claim.lease_expires_at_ms);
  expect(await verdictOf(tryClaim(other, plant.b.id))).toBe('409 task_held');
  expect(await heldUntil(tablet)).toBeNull();
  const next = await story.claim(tablet, plant.b.id);
  expect(await verdictOf(story.holder.pull())).toBe('409 task_held');
  expect(await next.command()).toMatchObject({ authorization_version: 1, quantity: 3 });
  expect(await story.events('task.authorisation_withdrawn')).toEqual([]);
  expect(await operatorsNeeds(story)).toEqual(['task_unread', 'task_unchecked']);
});

test('C10 candidates stay before the supervisor when the task is taken over', async () => {
  const { claim, need, authorise } = await waitingStory(server, plant);
  wait(LEASE_MS);
  const next = await claim(other, plant.b.id);
  expect(await need()).toBe('task_decision');
  await authorise();
  expect(await next.command()).toMatchObject({ execution_id: next.claim.execution_id });
});

test("an undelivered order is the supervisor's once its claim lapses, or it has waited", async () => {
  const lapsed = await waitingStory(server, plant);
  await lapsed.authorise();
  const released = await deliveredStory(server, plant);
  await released.decide({ kind: 'release', reauthorise: true });
  const needs = () => Promise.all([lapsed.need(), released.need()]);
  expect(await needs()).toEqual([undefined, undefined]);
  wait(LEASE_MS);
  expect(await needs()).toEqual(['task_undelivered', undefined]);
  wait(UNDELIVERED_MS - LEASE_MS);
  expect(await needs()).toEqual(['task_undelivered', 'task_undelivered']);
  await (await released.claim(other, plant.b.id)).pull();
  await lapsed.decide({ kind: 'cancel', note: 'In stores' });
  expect(await needs()).toEqual([undefined, undefined]);
});

test('an undelivered order does not wait for a time that a wrong clock gave it', async () => {
  const { authorise, need } = await waitingStory(server, plant);
  await authorise();
  wait(-2 * UNCHECKED_MS);
  const needed = await need();
  wait(2 * UNCHECKED_MS);
  expect(needed).toBe('task_undelivered');
});

test("an order that is unchecked after a shift is the supervisor's, and comes back if they wait", async () => {
  const { holder, command, need, decide } = await wrongPartStory();
  wait(UNCHECKED_MS / 2);
  expect(await need()).toBeUndefined();
  wait(UNCHECKED_MS / 2);
  expect(await need()).toBe('task_unchecked');
  await decide({ kind: 'keep_waiting' });
  expect(await need()).toBeUndefined();
  wait(KEEP_WAITING_MS);
  expect(await need()).toBe('task_unchecked');
  await holder.check(command, true);
  expect(await need()).toBeUndefined();
});

test('C11 a mismatch outlasts the next proposal, and stays on its part after it is seen', async () => {
  const { mismatch, claim, candidates, detail, need, decide } = await wrongPartStory();
  await mismatch();
  const typedAgain = { ...newCandidate('Belt'), sku: 'b 42' };
  const another = { ...newCandidate('Narrow belt'), sku: 'B-40' };
  await (await claim()).propose([candidates[1], typedAgain, another]);
  expect(await need()).toBe('task_mismatch');
  await decide({ kind: 'see' });
  expect(await need()).toBe('task_decision');
  const { task } = await detail();
  const notes = task.candidates.map((each) => mismatchesOf(task, each).map(({ note }) => note));
  expect(notes).toEqual([[NOTE], [NOTE], []]);
});

const MEANWHILE: [string, string, number, (story: Story) => Promise<unknown>][] = [
  ['a release', 'OPEN', 0, ({ decide }) => decide({ kind: 'release', reauthorise: false })],
  [
    'a release with the order',
    'OPEN',
    0,
    ({ decide }) => decide({ kind: 'release', reauthorise: true }),
  ],
  ['a cancellation', 'CANCELLED', 0, ({ decide }) => decide({ kind: 'cancel', note: 'No' })],
  [
    'the next operator has the order',
    'OPEN',
    0,
    async ({ decide, claim }) => {
      await decide({ kind: 'release', reauthorise: true });
      await (await claim(other, plant.b.id)).pull();
    },
  ],
  [
    'the next operator has passed the part',
    'CHECKED',
    1,
    async ({ decide, claim }) => {
      await decide({ kind: 'release', reauthorise: true });
      const next = await claim(other, plant.b.id);
      const command = await next.command();
      await next.ack(command);
      await next.check(command, true);
    },
  ],
  [
    'another part is ordered',
    'WAITING_CONFIRMATION',
    1,
    async ({ decide, claim, authorise, candidates }) => {
      await decide({ kind: 'release', reauthorise: false });
      await (await claim(other, plant.b.id)).propose([...candidates]);
      await authorise(undefined, candidates[0].key);
    },
  ],
];

test.each(MEANWHILE)(
  'C11 a mismatch that arrives after %s is kept',
  async (_, status, standing, meanwhile) => {
    const story = await wrongPartStory();
    await meanwhile(story);
    const shown = (await story.detail()).task.revision;
    expect(await story.mismatch()).toMatchObject({ outcome: 'accepted' });
    const { task, authorisations } = await story.detail();
    expect(task).toMatchObject({
      status,
      mismatches: [{ by: plant.a.name, note: NOTE, part: { title: 'Cogged belt' } }],
    });
    expect(authorisations.filter(({ withdrawnAtMs }) => !withdrawnAtMs)).toHaveLength(standing);

    expect(await story.decide({ kind: 'see' }, shown)).toBe('409 stale');
    expect(await story.need()).toBe('task_mismatch');
    expect(await story.decide({ kind: 'see' })).toBe('200');
    expect(await story.need()).toBeUndefined();
  },
);

test.each(MEANWHILE)(
  'C11 a match that arrives after %s is kept, and finishes nothing',
  async (_, _status, _standing, meanwhile) => {
    const story = await wrongPartStory();
    await meanwhile(story);
    const before = await story.detail();
    expect(await story.holder.check(story.command, true, 'Fitted both')).toMatchObject({
      outcome: 'accepted',
    });
    const { task, authorisations } = await story.detail();
    const kept = { lateMatch: true, by: plant.a.name, note: 'Fitted both', part: { sku: 'B-42' } };
    expect(task).toMatchObject({ status: before.task.status, mismatches: [kept] });
    expect(authorisations).toEqual(before.authorisations);
    expect(mismatchesOf(task, story.candidates[1])).toEqual([]);

    expect(await story.decide({ kind: 'see' }, before.task.revision)).toBe('409 stale');
    expect(await story.need()).toBe('task_late_match');
    await story.decide({ kind: 'see' });
    expect(await story.need()).toBeUndefined();
  },
);

test.each([
  ['high', { kind: 'cancel', note: 'Wrong filter, DO NOT FIT' }],
  ['high', { kind: 'release', reauthorise: false }],
  ['medium', { kind: 'release', reauthorise: true }],
] as const)('C11 a late match is %s after %j', async (urgency, decision) => {
  const { plant: site, holder, command, decide } = await wrongPartStory(await server.plant());
  await decide(decision);
  await holder.check(command, true);
  const { items } = await site.console.call(getInbox, { query: {} });
  expect(items).toMatchObject([{ reason: 'task_late_match', urgency }]);
});

test("C13 a delivered order is the supervisor's as soon as its holder's handover is acknowledged", async () => {
  const site = await server.plant();
  const { tablet, need, detail, decide, claim } = await wrongPartStory(site);
  const none = { items: [], total: 0 };
  const sheet = { sinceMs: 0, rounds: none, findings: none, outages: none, unsentCount: 0 };
  async function give({ id, name }: { id: string; name: string }) {
    const request = newRequest(id, 'handover.give', { note: '', sheet });
    await tablet.sync(request);
    const handover = {
      id: request.requestId,
      from: { id, name },
      atMs: request.createdAtMs,
      note: '',
      sheet,
    };
    return (by: { id: string }) =>
      tablet.sync(newRequest(by.id, 'handover.acknowledge', { handover }));
  }

  const acknowledge = await give(site.a);
  expect(await need()).toBeUndefined();
  await acknowledge(site.b);
  expect(await need()).toBe('task_handed_over');
  expect((await detail()).handedOver?.to).toBe(site.b.name);
  await (await give(site.b))(site.a);
  expect(await need()).toBeUndefined();

  await (await give(site.a))(site.b);
  expect(await need()).toBe('task_handed_over');
  await decide({ kind: 'keep_waiting' });
  expect(await need()).toBeUndefined();
  await decide({ kind: 'release', reauthorise: true });
  await (await claim(tablet, site.a.id)).pull();
  expect(await need(), 'an order that came after the handover').toBeUndefined();
});

test('C12 an operator is told of a release until they read it, whatever the next one does', async () => {
  const story = await waitingStory(server, plant);
  const { decide, detail, taskId, tablet } = story;
  const unread = async (id = plant.a.id) => unreadBy((await detail()).task, id);
  const read = (revision = 0, by = plant.a.id) =>
    tablet.sync(newRequest(by, 'task.read', { taskId, revision }));
  await decide({ kind: 'release', reauthorise: false, note: 'Go home' });
  await (await story.claim(other, plant.b.id)).propose([...story.candidates]);
  const released = await unread();
  expect(released).toMatchObject({ kind: 'released', note: 'Go home' });
  await decide({ kind: 'send_back', note: 'Too dear' });
  expect(await unread(plant.b.id)).toMatchObject({ kind: 'sent_back', note: 'Too dear' });

  await decide({ kind: 'cancel', note: 'In stores' });
  await read(released?.revision);
  expect(await unread()).toMatchObject({ kind: 'cancelled', note: 'In stores' });
  expect(await operatorsNeeds(story)).toEqual(['task_unread', 'task_unread']);
  const { revision } = (await detail()).task;
  await read(revision);
  expect(await operatorsNeeds(story)).toEqual([undefined, 'task_unread']);
  expect((await detail()).task.revision).toBe(revision);
});

test('C8 "No part found" is put before a supervisor, with where the operator looked', async () => {
  const { claim, taskId, tablet, plant: site } = await openStory(server);
  const executionId = (await claim()).claim.execution_id;
  const body = { taskId, executionId, turn: 0, candidates: [], note: 'Nobody stocks it' };
  await tablet.sync(newRequest(site.a.id, 'task.propose', body));
  const { items } = await site.console.call(getInbox, { query: { reason: 'no_part' } });
  expect(items).toMatchObject([
    { notice: { subject: taskId, title: '2 × B-42', text: body.note, byName: site.a.name } },
  ]);
});

test('two offline requests for one SKU flag each other, and a task knows that its finding closed', async () => {
  const askOffline = async (sku: string) => {
    const value = { status: 'fail' } as const;
    const fail = newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[2], { value });
    const finding = { id: fail.requestId, title: 'UPS' };
    const opening = newRequest(plant.a.id, 'task.open', { finding, sku, quantity: 1 });
    await other.sync(opening, fail);
    const params = { taskId: opening.requestId };
    return {
      id: opening.requestId,
      finding,
      detail: () => plant.console.call(getTask, { params }),
    };
  };
  const first = await askOffline('U-1');
  const [second, third] = [await askOffline('ｕ 1'), await askOffline('U-2')];
  expect((await first.detail()).duplicates).toMatchObject([{ id: second.id }]);
  expect(await second.detail()).toMatchObject({
    duplicates: [{ id: first.id }],
    finding: { id: first.finding.id, closed: false },
  });
  expect((await third.detail()).duplicates).toEqual([]);

  const finding = { ...first.finding, severity: 'medium' };
  await other.sync(newRequest(plant.a.id, 'finding.close', { finding, note: 'False alarm' }));
  expect((await second.detail()).finding.closed).toBe(true);
});

test('the workbook keeps a SKU as text, and shows each withdrawal but that of a change of shift', async () => {
  const site = await server.plant();
  const passedOn = await deliveredStory(server, site);
  await passedOn.decide({ kind: 'release', reauthorise: true });
  const cancelled = await deliveredStory(server, site);
  await cancelled.decide({ kind: 'cancel', note: 'In stores' });
  const wrong = await wrongPartStory(site);
  await wrong.mismatch();
  const candidate = { ...newCandidate('=1+1'), sku: '000123456' };
  await (await wrong.claim()).propose([candidate]);
  await wrong.authorise(undefined, candidate.key);

  const response = await site.console.call(exportOrderSheet);
  const [names = [], ...rows] = await readSheet(Buffer.from(await response.arrayBuffer()));
  const lines = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
  const withdrawn = { State: 'Withdrawn !', 'Withdrawn at': expect.any(Date) };
  expect(lines).toMatchObject([
    { Task: wrong.taskId, Version: 2, Part: '=1+1', SKU: '000123456', Quantity: 3, Remarks: null },
    { Task: wrong.taskId, Version: 1, ...withdrawn, Remarks: expect.stringContaining(NOTE) },
    { Task: cancelled.taskId, ...withdrawn, Remarks: expect.stringContaining('In stores') },
    { Task: passedOn.taskId, Version: 2, State: 'Awaiting order check', 'Withdrawn at': null },
  ]);
});
