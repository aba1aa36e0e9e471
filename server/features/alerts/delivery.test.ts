import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { beforeEach, expect, test } from 'vitest';
import { addChannel, listChannels, testChannel } from '../../../shared/alerts/api.ts';
import type { ChannelInput } from '../../../shared/alerts/channel.ts';
import { revokeDevice, updateDevice } from '../../../shared/devices/api.ts';
import { SILENT_AFTER_MS } from '../../../shared/devices/silence.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import { type NewEvent, SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { newConfirm, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { CLAIM_MS, claim, MAX_GATHER_MS, QUIET_MS } from './claim.ts';
import { createDeliveryWork } from './delivery.ts';
import type { Alert } from './message.ts';
import { silentTabletsWork } from './silent-tablets.ts';
import { alertChannels } from './tables.ts';
import { channelTo, closer, emailTo } from './testing/channels.ts';
import { startMailServer, startReceiver } from './testing/receivers.ts';
import { MAX_MESSAGE_ALERTS } from './unsent.ts';

const { deps, clock, plant: newPlant } = await testServer();
const closing = closer();
const running = new AbortController().signal;
beforeEach(async () => {
  clock.nowMs = Date.UTC(2040, 0, 1);
  await deps.db.delete(alertChannels);
});

/** Moves the clock on, then lets a newly started server process send what is due. */
async function after(ms: number) {
  clock.nowMs = deps.now() + ms;
  const work = createDeliveryWork();
  await work.run(deps, running);
  await work.settle();
}

async function alertedPlant() {
  const plant = await newPlant('Asia/Shanghai');
  const append = (...events: NewEvent[]) =>
    writeSite(deps, plant.site.id, SYSTEM, async (write) => events.map(write.append));
  return {
    ...plant,
    append,
    order: (...titles: string[]) =>
      append(
        ...titles.map((title) => ({
          type: 'task.authorised',
          subject: randomUUID(),
          data: { title, sku: 'S-1', quantity: 2, price: '¥40', findingTitle: 'Leak' },
        })),
      ),
    async webhook(more?: Partial<ChannelInput>) {
      const receiver = await closing(startReceiver());
      const body = channelTo({ type: 'plain', url: receiver.origin }, more);
      const { id } = await plant.console.call(addChannel, { body });
      const messages = (): { title: string; url: string; alerts: Alert[] }[] =>
        receiver.posts.map((post) => JSON.parse(post.body).data);
      const texts = () => messages().map(({ alerts }) => alerts.map(({ text }) => text));
      return { id, receiver, messages, texts };
    },
  };
}
const ordered = (title: string) => `Order authorised: ${title} × 2 · S-1 · ¥40 · for Leak`;

test('a critical answer is told at once and alone, with its number and whole instruction', async () => {
  const plant = await alertedPlant();
  const [lamp, water] = [
    { id: randomUUID(), kind: 'status', label: 'Lamp' },
    { id: randomUUID(), kind: 'reading', label: 'pH', normal: { min: 10 }, critical: { min: 9 } },
  ];
  const checklist = await plant.publish({
    ...{ title: 'Daily', secondLanguage: 'es', callNumber: '555 0100' },
    ...{ criticalInstruction: 'Blow down.', secondCriticalInstruction: 'Purgue.' },
    sections: [{ id: randomUUID(), title: 'Boiler', checks: [lamp, water] }],
  });
  const [english, spanish] = [await plant.webhook(), await plant.webhook({ language: 'es' })];
  const round = newRound(checklist);
  await (await plant.enrol()).sync(
    newConfirm(plant.a.id, round, lamp.id, { value: { status: 'fail' } }),
    newConfirm(plant.a.id, round, water.id, { value: { reading: 8 }, note: 'Foam. '.repeat(99) }),
  );
  await after(0);

  expect(english.messages()[0]?.title).toContain('CRITICAL: pH');
  expect(english.texts()).toEqual([
    [
      expect.stringMatching(
        /^CRITICAL: pH · 8 · too low · limit 9 · .*… · Call 555 0100 now\. · Blow down\.$/,
      ),
    ],
  ]);
  expect(spanish.texts()[0]?.[0]).toMatch(/555 0100\. · Purgue\.$/);
});

test('critical answers reach a channel that takes them or any finding, once, and bring no routine ones', async () => {
  const plant = await alertedPlant();
  const lamps = Array.from({ length: MAX_MESSAGE_ALERTS + 1 }, (_, at) => ({
    ...{ id: randomUUID(), kind: 'status', label: `Lamp ${at}` },
  }));
  const water = { id: randomUUID(), kind: 'reading', label: 'pH', critical: { min: 9 } };
  const sections = [{ id: randomUUID(), title: 'Boiler', checks: [...lamps, water] }];
  const checklist = await plant.publish({ title: 'Daily', sections });
  const taking = (...kinds: ChannelInput['kinds']) => plant.webhook({ kinds });
  const hooks = [
    await taking('answer.critical'),
    await taking('finding.worsened'),
    await taking('finding.opened'),
    await taking('answer.critical', 'finding.opened', 'finding.worsened'),
    await taking('round.missed'),
  ];
  const [tablet, round] = [await plant.enrol(), newRound(checklist)];
  const fails = lamps.map(({ id }) =>
    newConfirm(plant.a.id, round, id, { value: { status: 'fail' } }),
  );
  while (fails.length > 0) await tablet.sync(...fails.splice(0, 100));
  for (const each of [round, newRound(checklist)])
    await tablet.sync(newConfirm(plant.a.id, each, water.id, { value: { reading: 8 } }));

  await after(0);
  // Also where more than a whole message of lesser alerts came before them.
  for (const { texts } of hooks.slice(0, 4))
    expect(texts()).toEqual([Array(2).fill(expect.stringMatching(/^CRITICAL: pH/))]);
  for (const _ of [1, 2, 3]) await after(MAX_GATHER_MS);
  const told = hooks.map(({ texts }) => texts().flat());
  const critical = told.map((texts) => texts.filter((text) => text.startsWith('CRITICAL')));
  expect(critical.map(({ length }) => length)).toEqual([2, 2, 2, 2, 0]);
  expect(told.map(({ length }) => length)).toEqual([2, 2, 503, 503, 0]);
});

test('a backlog of abnormal answers in several batches makes one digest', async () => {
  const plant = await alertedPlant();
  const [tablet, hook] = [await plant.enrol(), await plant.webhook()];
  const round = newRound(plant.checklist);
  for (const checkId of plant.checkIds) {
    await tablet.sync(newConfirm(plant.a.id, round, checkId, { value: { status: 'fail' } }));
    await after(QUIET_MS - 1);
  }
  await plant.order('Seal');
  await after(QUIET_MS);
  await after(MAX_GATHER_MS);
  expect(hook.messages()).toMatchObject([
    {
      title: expect.stringMatching(
        / · New finding: Rack .* · 4 alerts \(Order authorised × 1, New finding × 3\)$/,
      ),
    },
  ]);
  expect(hook.texts()[0]).toEqual([
    ...Array(3).fill(expect.stringMatching(/^New finding: .* · failed · medium severity · /)),
    ordered('Seal'),
  ]);
});

test('a trickle holds nothing back for long, and a flood is sent whole', async () => {
  const plant = await alertedPlant();
  const hook = await plant.webhook();
  for (let step = 0; step < 8; step++) {
    await plant.order('Seal');
    await after(MAX_GATHER_MS / 8);
  }
  await plant.order(...Array(MAX_MESSAGE_ALERTS + 1).fill('Seal'));
  await after(QUIET_MS);
  await after(0);
  expect(hook.texts().map(({ length }) => length)).toEqual([8, MAX_MESSAGE_ALERTS, 1]);
});

test("a channel hears only its kinds, from its creation on, in its language and the site's zone", async () => {
  const plant = await alertedPlant();
  const roundId = randomUUID();
  const missed = (title: string) => ({
    type: 'round.missed',
    subject: roundId,
    data: {
      title,
      scheduleName: '夜班',
      timeZone: 'Asia/Shanghai',
      opensAtMs: deps.now() - 1,
      dueAtMs: deps.now(),
      waitingFor: [{ name: '一号平板' }],
    },
  });
  await plant.append(missed('历史'));
  const hook = await plant.webhook({
    kinds: ['round.missed', 'finding.worsened'],
    language: 'zh-CN',
  });
  await plant.order('Seal');
  const stamp = { by: { name: '李伟' }, atMs: deps.now() };
  const entry = {
    kind: 'sighting',
    stamp,
    value: { reading: 62 },
    abnormal: 'high',
    unit: 'psi',
    normal: { min: 44, max: 57 },
    excess: 5,
  };
  await plant.append(missed('冷站'), {
    type: 'finding.worsened',
    data: { title: '油压', severity: 'medium', cause: 'reading', entry },
  });
  await after(QUIET_MS);
  expect(hook.texts()).toEqual([
    [
      '缺陷恶化：油压 · 62 psi · 偏高 · 限值 57 psi · 严重程度中 · 李伟 · 2040年1月1日 08:00',
      '漏检：冷站 · 夜班 · 应于 2040年1月1日 08:00 前完成 · 可能仍在 一号平板 上未发送',
    ],
  ]);
  expect(hook.messages()[0]?.alerts[1]?.url).toContain(
    `/calendar?date=2040-01-01&window=${roundId}`,
  );
});

test('retries back off, repeat the same id and content over restarts, and lose nothing', async () => {
  const plant = await alertedPlant();
  const { id, receiver, texts } = await plant.webhook();
  receiver.reply = (response) => response.writeHead(503).end();
  await plant.order('First');
  await after(QUIET_MS);
  await plant.order('Second');
  for (const [attempts, seconds] of [15, 30, 60, 120, 240, 480, 900, 900].entries()) {
    await after(seconds * SECOND_MS - 1);
    expect(receiver.posts).toHaveLength(attempts + 1);
    await after(1);
  }
  expect(await plant.console.call(listChannels)).toMatchObject([
    { failure: { kind: 'status', code: 503 }, failedAttempts: 9, lastSentAtMs: null },
  ]);
  expect(
    new Set(receiver.posts.map(({ headers, body }) => headers['webhook-id'] + body)).size,
  ).toBe(1);

  receiver.reply = (response) => response.end();
  await plant.console.call(testChannel, { params: { channelId: id } });
  for (let run = 0; run < 3; run++) await after(0);
  expect(texts().slice(9)).toEqual([[], [ordered('First')], [ordered('Second')]]);
  expect(await plant.console.call(listChannels)).toMatchObject([
    { failure: null, failedAttempts: 0, retryAtMs: null },
  ]);
});

test('two processes send a message once, and one takes over from another that died', async () => {
  const plant = await alertedPlant();
  const { id, receiver, texts } = await plant.webhook();
  await plant.order('First');
  await Promise.all([after(QUIET_MS), after(0), after(0)]);
  await plant.order('Second');
  clock.nowMs = deps.now() + QUIET_MS;
  const abandoned = await claim(deps, { siteId: plant.site.id, id });
  await after(CLAIM_MS - 1);
  expect(texts()).toEqual([[ordered('First')]]);
  await after(1);
  expect(texts()).toEqual([[ordered('First')], [ordered('Second')]]);
  expect(receiver.posts[1]?.headers['webhook-id']).toBe(abandoned?.sending.message.id);
});

test('a hanging channel holds up no other', async () => {
  const plant = await alertedPlant();
  const [hanging, healthy] = [await plant.webhook(), await plant.webhook()];
  const held = new Promise<ServerResponse>((resolve) => {
    hanging.receiver.reply = resolve;
  });
  const work = createDeliveryWork();
  for (const title of ['First', 'Second']) {
    await plant.order(title);
    clock.nowMs = deps.now() + QUIET_MS;
    await expect
      .poll(() => work.run(deps, running).then(healthy.texts))
      .toContainEqual([ordered(title)]);
  }
  const response = await held;
  expect(hanging.texts()).toEqual([[ordered('First')]]);
  response.end();
  await work.settle();
});

test("a line break in users' text adds no header and no recipient to a mail", async () => {
  const plant = await alertedPlant();
  const { port, mails } = await closing(startMailServer());
  await plant.console.call(addChannel, { body: channelTo(emailTo(port)) });
  await plant.order('Seal\r\nBcc: other@plant.example\r\n\r\n<b>');
  await after(QUIET_MS);
  expect(mails).toMatchObject([{ to: ['shift@plant.example'] }]);
  expect(mails[0]?.raw).not.toMatch(/^Bcc/m);
  expect(mails[0]?.raw).toContain('Content-Type: text/plain');
});

test('each silence of a tablet in use is told once', async () => {
  const plant = await alertedPlant();
  const hook = await plant.webhook();
  const [used, spare, lost] = [await plant.enrol('Used'), await plant.enrol(), await plant.enrol()];
  await plant.console.call(updateDevice, {
    params: { deviceId: spare.deviceId },
    body: { name: 'Spare', parked: true },
  });
  await plant.console.call(revokeDevice, { params: { deviceId: lost.deviceId } });
  async function search(afterMs: number) {
    clock.nowMs = deps.now() + afterMs;
    await Promise.all([1, 2].map(() => silentTabletsWork.run(deps, running)));
    await after(QUIET_MS);
    return hook.texts().flat();
  }
  expect(await search(SILENT_AFTER_MS - 1)).toEqual([]);
  expect(await search(0)).toEqual([
    expect.stringMatching(/^Silent tablet: Used · not heard since Jan 1, 2040, 08:00$/),
  ]);
  expect(await search(SILENT_AFTER_MS)).toHaveLength(1);
  await used.sync();
  expect(await search(0)).toHaveLength(1);
  expect(await search(SILENT_AFTER_MS)).toHaveLength(2);
});
