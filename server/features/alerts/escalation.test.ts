import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { changeChannel, listFindingAlerts } from '../../../shared/alerts/api.ts';
import type { ChannelInput } from '../../../shared/alerts/channel.ts';
import { getFinding } from '../../../shared/findings/api.ts';
import { findingAsSeen } from '../../../shared/findings/finding.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { newRequest } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { waitingStory } from '../tasks/testing/story.ts';
import { channelTo, closer, emailTo } from './testing/channels.ts';
import { startMailServer, startReceiver } from './testing/receivers.ts';
import { boilerHouse } from './testing/story.ts';

const server = await testServer();
const closing = closer();

const STEAM = 'Steam pressure · Boiler 1 · 148 psi · too high · limit 110 psi';
const unseenFor = (minutes: number) => `HIGH, not acknowledged in ${minutes} min: ${STEAM}`;
const ONLY_ESCALATIONS: Partial<ChannelInput> = { kinds: ['finding.escalated'] };

async function mailedPlant() {
  const [plant, mail] = [await boilerHouse(server), await closing(startMailServer())];
  const mailbox = (name: string) => emailTo(mail.port, { recipients: [`${name}@plant.example`] });
  /** As the supervisor, or on the tablet as an operator. */
  async function act(kind: string, findingId: string, by: 'supervisor' | 'operator', more = {}) {
    const finding = await plant.console.call(getFinding, { params: { findingId } });
    const body = { ...findingAsSeen(finding), ...more };
    if (by === 'operator') await plant.tablet.sync(newRequest(plant.a.id, kind, body));
    else
      await plant.console.call(submitRequests, {
        body: { requests: [newRequest(null, kind, body)] },
      });
  }
  const list = (name: string, more?: Partial<ChannelInput>) =>
    plant.addChannel(mailbox(name), { name, ...more });
  return { ...plant, ...mail, mailbox, act, list };
}

async function twoChannels() {
  const plant = await mailedPlant();
  await plant.list('duty');
  await plant.list('chief', ONLY_ESCALATIONS);
  const counts = () => ['duty', 'chief'].map((name) => plant.subjectsFor(name).length);
  return { ...plant, counts };
}

test('a High finding goes at once, again after 15 minutes, and after 30 to the second channel', async () => {
  const plant = await twoChannels();
  const startMs = server.deps.now();
  const findingId = await plant.read('steam', 148);
  const counts = [];
  for (const minutes of [0, 14, 1, 14, 1, 600]) {
    await plant.minutesPass(minutes);
    counts.push(plant.counts().join());
  }
  expect(counts).toEqual(['1,0', '1,0', '2,0', '2,0', '2,1', '2,1']);
  expect(plant.subjectsFor('duty')).toEqual([`HIGH: ${STEAM}`, unseenFor(15)]);
  expect(plant.subjectsFor('chief')).toEqual([unseenFor(30)]);
  expect(plant.mails[2]?.raw.replaceAll('=\r\n', '')).toContain(`/findings/${findingId}`);

  const told = await plant.console.call(listFindingAlerts, { params: { findingId } });
  expect(
    told.map(({ atMs, what, channels }) => `${(atMs - startMs) / MINUTE_MS} ${what} ${channels}`),
  ).toEqual(['0 sent duty', '15 again duty', '15 sent duty', '30 next chief', '30 sent chief']);
});

test('acknowledging stops it, and worsening starts it again', async () => {
  const plant = await twoChannels();
  const findingId = await plant.read('steam', 148);
  for (const minutes of [0, 15, 14]) await plant.minutesPass(minutes);
  await plant.act('finding.acknowledge', findingId, 'supervisor');
  await plant.minutesPass(60);
  await plant.act('finding.comment', findingId, 'supervisor', { note: 'Watching it' });
  await plant.minutesPass(60);
  expect(plant.counts()).toEqual([2, 0]);

  await plant.read('steam', 190);
  for (const minutes of [0, 15, 15]) await plant.minutesPass(minutes);
  expect(plant.counts()).toEqual([4, 1]);
  expect(plant.subjectsFor('chief')[0]).toMatch(/in 30 min: Steam pressure · Boiler 1 · 190 psi/);
});

test.each([
  ['finding.comment', 'FLAMES'],
  ['finding.close', 'closed by an operator · FLAMES'],
])(
  "an operator's %s on a High that was seen goes at once, and is escalated",
  async (kind, gist) => {
    const plant = await twoChannels();
    await plant.list('findings', { kinds: ['finding.opened'], lowestSeverity: 'high' });
    const findingId = await plant.read('steam', 148);
    await plant.act('finding.acknowledge', findingId, 'supervisor');
    await plant.minutesPass(60);
    await plant.act(kind, findingId, 'operator', { note: 'FLAMES' });
    await plant.runServer();
    expect(plant.subjectsFor('findings')).toEqual([
      `HIGH: ${STEAM}`,
      `HIGH, update: Steam pressure · Boiler 1 · ${gist}`,
    ]);
    for (const minutes of [15, 15, 600]) await plant.minutesPass(minutes);
    expect(plant.counts()).toEqual([3, 1]);
    expect(plant.subjectsFor('chief')).toEqual([`${unseenFor(30)} · FLAMES`]);
  },
);

test('a remark joins a chain that is under way without delaying it, and starts one that has ended', async () => {
  const plant = await twoChannels();
  const findingId = await plant.read('steam', 148);
  for (const minutes of [0, 15, 10]) await plant.minutesPass(minutes);
  const note = 'The valve is lifting and will not seat again. Joe is dizzy, taking him outside';
  await plant.act('finding.comment', findingId, 'operator', { note });
  for (const minutes of [0, 5, 600]) await plant.minutesPass(minutes);
  expect(plant.counts()).toEqual([3, 1]);
  expect(plant.mails.at(-1)?.raw.replaceAll('=\r\n', '')).toContain(note);

  await plant.act('finding.comment', findingId, 'operator', { note: 'Anyone?' });
  for (const minutes of [0, 15, 15, 600]) await plant.minutesPass(minutes);
  expect(plant.counts()).toEqual([5, 2]);
});

test('a comment on a lesser finding goes with notes, and to a program only if it asks', async () => {
  const plant = await mailedPlant();
  const [old, asking] = [await closing(startReceiver()), await closing(startReceiver())];
  const ids = [await plant.read('feed', 148), await plant.read('steam', 148)];
  await plant.list('notes', { kinds: ['notice.raised'] });
  await plant.list('findings', { kinds: ['finding.opened', 'finding.worsened'] });
  await plant.addChannel(
    { type: 'plain', url: old.origin },
    { kinds: ['finding.opened', 'finding.worsened'] },
  );
  await plant.addChannel({ type: 'plain', url: asking.origin }, { kinds: ['finding.remarked'] });
  for (const id of ids) {
    await plant.act('finding.comment', id, 'operator', { note: 'Dripping' });
    for (const minutes of [1, 15, 15]) await plant.minutesPass(minutes);
  }
  expect(plant.subjectsFor('notes')[0]).toBe('Comment: Feed pressure · Boiler 1 · Dripping');
  expect(plant.subjectsFor('findings').join()).not.toContain('Feed');
  expect([old.posts.length, asking.posts.length]).toEqual([0, 2]);
});

test('an escalation that is unsent when the finding is acknowledged is dropped', async () => {
  const plant = await twoChannels();
  const findingId = await plant.read('steam', 148);
  plant.refuses.mail = () => 451;
  for (const minutes of [0, 15, 15]) await plant.minutesPass(minutes);
  await plant.act('finding.acknowledge', findingId, 'supervisor');
  plant.refuses.mail = () => false;
  await plant.minutesPass(15);
  expect([plant.subjectsFor('duty'), plant.subjectsFor('chief')]).toEqual([[`HIGH: ${STEAM}`], []]);
});

test('a Medium is not escalated, and a High that an operator closed unseen is', async () => {
  const plant = await twoChannels();
  await plant.read('feed', 148);
  await plant.act('finding.close', await plant.read('steam', 148), 'operator', { note: 'Vented' });
  for (const minutes of [0, 15, 15, 15]) await plant.minutesPass(minutes);
  expect(plant.subjectsFor('chief')).toEqual([`${unseenFor(30)} · Vented`]);
  expect(plant.mails.at(-1)?.raw.replaceAll('=\r\n', '')).toContain('closed by an operator');
});

test('it goes down the chain by step and by each wait, though the first channel is down', async () => {
  const plant = await mailedPlant();
  await plant.list('gone', { acknowledgeMinutes: 5 });
  await plant.list('owner', { ...ONLY_ESCALATIONS, escalationStep: 9 });
  await plant.list('chief', { ...ONLY_ESCALATIONS, escalationStep: 3, acknowledgeMinutes: 60 });
  // It takes critical answers at once, and a High only when nobody else has.
  await plant.list('deputy', {
    lowestSeverity: 'critical',
    escalationStep: 3,
    acknowledgeMinutes: 20,
  });
  await plant.list('stores', { kinds: ['task.authorised'] });
  await plant.read('steam', 148);
  for (let step = 0; step < 8; step++) await plant.minutesPass(5);
  expect(['chief', 'deputy', 'owner', 'stores'].map(plant.subjectsFor)).toEqual([
    ...[[unseenFor(10)], [unseenFor(10)], [unseenFor(30)], []],
  ]);
});

test('a channel that is added, or that joins the chain, is sent nothing old', async () => {
  const plant = await mailedPlant();
  await plant.list('duty');
  const channelId = await plant.list('stores', { kinds: ['task.authorised'] });
  await plant.read('steam', 148);
  await plant.list('chief', ONLY_ESCALATIONS);
  const body = channelTo(plant.mailbox('stores'), ONLY_ESCALATIONS);
  await plant.console.call(changeChannel, { params: { channelId }, body });
  for (const minutes of [0, 15, 15, 15]) await plant.minutesPass(minutes);
  expect(plant.mails.map(({ to }) => to.join())).toEqual(Array(2).fill('duty@plant.example'));
});

test('after days of downtime, several processes take one step, in one message', async () => {
  const plant = await twoChannels();
  const report = () =>
    newRequest(plant.a.id, 'finding.report', { title: randomUUID(), severity: 'high' });
  await plant.tablet.sync(...Array.from({ length: 30 }, report));
  await plant.runServer();
  await Promise.all([plant.minutesPass(3 * 1440), plant.runServer(), plant.runServer()]);
  await plant.minutesPass(14);
  expect(plant.counts()).toEqual([2, 0]);
  await plant.minutesPass(1);
  for (const name of ['duty', 'chief'])
    expect(plant.subjectsFor(name).at(-1)).toMatch(/30 alerts \(Escalation × 30\)$/);
});

test('people are reminded unasked, and a program only if it asks', async () => {
  const plant = await boilerHouse(server);
  const [chat, program] = [await closing(startReceiver()), await closing(startReceiver())];
  await plant.addChannel({ type: 'slack', url: chat.origin }, { kinds: ['finding.opened'] });
  await plant.addChannel({ type: 'plain', url: program.origin }, { kinds: ['finding.opened'] });
  await plant.read('steam', 148);
  for (const minutes of [0, 15, 15]) await plant.minutesPass(minutes);
  expect([chat.posts.length, program.posts.length]).toEqual([2, 1]);
});

test('the worst is first and in the subject, and a lowest severity keeps the lesser out', async () => {
  const plant = await mailedPlant();
  await plant.list('duty');
  await plant.list('chief', { lowestSeverity: 'high' });
  await plant.read('stack', 451);
  await plant.read('feed', 148);
  await plant.read('steam', 100, 'Burning smell');
  await plant.minutesPass(1);
  await plant.read('steam', 100, 'Burning smell');
  await plant.minutesPass(1);
  expect(plant.subjectsFor('duty')).toEqual([
    'New finding: Feed pressure · Boiler 1 · 148 psi · too high · limit 110 psi · 3 alerts (Note or notice × 1, New finding × 2)',
    'Note: Steam pressure · Boiler 1 · Burning smell',
  ]);
  expect(plant.subjectsFor('chief')).toEqual([]);
});

test('an order that reaches no tablet is told once', async () => {
  const plant = await mailedPlant();
  await plant.list('stores', { kinds: ['task.stranded'] });
  await (await waitingStory(server, plant)).authorise();
  for (const minutes of [0, 0.5]) await plant.minutesPass(minutes);
  expect(plant.mails).toEqual([]);
  for (const minutes of [15, 1, 60, 1]) await plant.minutesPass(minutes);
  expect(plant.subjectsFor('stores')).toEqual(['Order not delivered: B-42']);
});
