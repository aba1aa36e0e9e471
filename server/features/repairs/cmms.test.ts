import { Webhook } from 'standardwebhooks';
import { beforeEach, expect, test } from 'vitest';
import { addChannel, removeChannel } from '../../../shared/alerts/api.ts';
import { type ChannelKind, JOB_KINDS } from '../../../shared/alerts/channel.ts';
import { createApiToken } from '../../../shared/api-tokens/api.ts';
import { findingNeed } from '../../../shared/inbox/rule.ts';
import { getCmms, getDelivery, listDeliveries } from '../../../shared/repairs/api.ts';
import { HOUR_MS, MINUTE_MS } from '../../../shared/time.ts';
import { testServer } from '../../testing/server.ts';
import { createDeliveryWork } from '../alerts/delivery.ts';
import type { Alert } from '../alerts/message.ts';
import { alertChannels } from '../alerts/tables.ts';
import { channelTo, closer } from '../alerts/testing/channels.ts';
import { startReceiver } from '../alerts/testing/receivers.ts';
import { overdueFindingsWork } from '../findings/overdue.ts';
import { repairPlant } from './testing/repair-plant.ts';

const server = await testServer();
const { deps, clock } = server;
const closing = closer();
const running = new AbortController().signal;
beforeEach(async () => {
  clock.nowMs = Date.UTC(2040, 0, 1);
  await deps.db.delete(alertChannels);
});

async function after(ms: number) {
  clock.nowMs = deps.now() + ms;
  await overdueFindingsWork.run(deps, running);
  const work = createDeliveryWork();
  await work.run(deps, running);
  await work.settle();
}

async function plantWithCmms(kinds: ChannelKind[] = [...JOB_KINDS]) {
  const plant = await repairPlant(server);
  const receiver = await closing(startReceiver());
  const body = channelTo({ type: 'plain', url: receiver.origin }, { kinds });
  const channel = await plant.console.call(addChannel, { body });
  const { token } = await plant.console.call(createApiToken, {
    body: { name: 'Maximo', scope: 'write' },
  });
  return {
    ...plant,
    receiver,
    channelId: channel.id,
    delivery: (findingId: string) => plant.console.call(getDelivery, { params: { findingId } }),
    /** What the receiver has had, with each signature checked. */
    alerts: () =>
      receiver.posts.flatMap(({ body, headers }) => {
        const message = new Webhook(channel.signingSecret ?? '').verify(body, headers);
        return (message as { data: { alerts: Alert[] } }).data.alerts;
      }),
    /** As docs/cmms.md has it, with none of the product's code. */
    async cmms(method: string, path: string, body: object) {
      const response = await server.fetch(`/api/v1/sites/${plant.site.id}/findings/${path}`, {
        method,
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });
      return { status: response.status, ...(await response.json()) };
    },
  };
}

test('a finding goes to the CMMS, which gives it a work order and closes it', async () => {
  // A receiver refuses a signature that is not of its own time.
  clock.nowMs = undefined;
  const plant = await plantWithCmms();
  const id = await plant.read(148, 'Safety valve lifting');
  await plant.act(id, 'set_due', { due: '2140-01-05' });
  await plant.act(id, 'assign', { assignee: 'Acme Boilers' });
  expect(await plant.delivery(id)).toEqual({ state: 'unsent' });
  await plant.act(id, 'send');
  expect(await plant.delivery(id)).toMatchObject({ state: 'waiting' });
  await after(0);
  expect(await plant.delivery(id)).toMatchObject({ state: 'delivered' });

  const told = (type: string) => plant.alerts().filter((alert) => alert.type === type);
  const planned = { assignee: 'Acme Boilers', due: '2140-01-05', by: expect.any(String) };
  expect(told('finding.assigned')).toMatchObject([{ data: { finding: planned } }]);
  expect(told('finding.sent')).toMatchObject([
    {
      subject: id,
      url: `http://localhost/console/sites/${plant.site.id}/findings/${id}`,
      data: {
        finding: {
          ...{ ...planned, title: 'Steam pressure', place: 'Boiler 1', severity: 'medium' },
          machine: { code: 'B-1', name: 'Boiler 1' },
          reading: { value: { reading: 148 }, unit: 'psi', normal: { min: 80, max: 110 } },
          notes: [{ note: 'Safety valve lifting', by: plant.a.name }],
        },
      },
    },
  ]);

  const workOrder = { number: 'WO-4471', url: 'https://cmms.example/wo/4471' };
  for (let tries = 0; tries < 2; tries++) {
    expect(await plant.cmms('PUT', `${id}/work-order`, workOrder)).toMatchObject({
      status: 200,
      workOrder,
    });
    expect(await plant.cmms('POST', `${id}/close`, { note: 'Regulator replaced' })).toMatchObject({
      status: 200,
      closed: { note: 'Regulator replaced' },
    });
  }
  const { actions } = await plant.finding(id);
  expect(actions.map(({ kind }) => kind)).toEqual(['set_due', 'assign', 'send', 'link', 'close']);
  await after(MINUTE_MS);
  const by = expect.stringContaining('Maximo');
  expect(told('finding.closed')).toMatchObject([
    { subject: id, data: { finding: { ...planned, by, workOrder, note: 'Regulator replaced' } } },
  ]);
});

test('delivery is claimed only once the CMMS has taken it, and never for a channel that has gone', async () => {
  const plant = await plantWithCmms();
  const [first = '', second = ''] = await plant.report({ title: 'Leak' }, { title: 'Noise' });
  plant.receiver.reply = (response) => response.writeHead(503).end();
  await plant.act(first, 'send');
  await after(0);
  expect(await plant.delivery(first)).toMatchObject({
    state: 'waiting',
    failure: { kind: 'status', code: 503 },
  });

  plant.receiver.reply = (response) => response.end();
  await after(MINUTE_MS);
  await plant.act(second, 'send');
  expect(await plant.console.call(getCmms)).toEqual({ connected: true });
  await plant.console.call(removeChannel, { params: { channelId: plant.channelId } });
  expect(await plant.console.call(getCmms)).toEqual({ connected: false });
  expect(await plant.delivery(first)).toEqual({ state: 'delivered', atMs: deps.now() });
  expect(await plant.delivery(second)).toMatchObject({ state: 'undelivered' });
  await plant.report({ title: 'Never sent' });
  expect(await plant.console.call(listDeliveries)).toMatchObject([
    { findingId: first, state: 'delivered' },
    { findingId: second, state: 'undelivered' },
  ]);
});

test('the CMMS is told what a reading was corrected to, and why', async () => {
  clock.nowMs = undefined;
  const plant = await plantWithCmms();
  await plant.act(await plant.mistype(198, 98, 'A slip of the finger'), 'send');
  await after(0);
  const correction = { value: { reading: 98 }, reason: 'A slip of the finger', by: plant.a.name };
  expect(plant.alerts()).toMatchObject([
    { data: { finding: { reading: { value: { reading: 198 }, corrected: true, correction } } } },
  ]);
});

test('a High finding that the CMMS refuses for good is shown as undelivered, and can be sent again', async () => {
  const plant = await plantWithCmms();
  const [id = ''] = await plant.report({ title: 'Leak', severity: 'high' });
  plant.receiver.reply = (response) => response.writeHead(413).end();
  await plant.act(id, 'send');
  await after(0);
  expect(await plant.delivery(id)).toMatchObject({ state: 'undelivered' });

  plant.receiver.reply = (response) => response.end();
  await plant.act(id, 'send');
  expect(await plant.delivery(id)).toMatchObject({ state: 'waiting' });
  await after(0);
  expect(await plant.delivery(id)).toMatchObject({ state: 'delivered' });
});

test('what a CMMS does takes no news out of the inbox', async () => {
  const plant = await plantWithCmms();
  const id = await plant.read(148);
  await plant.cmms('PUT', `${id}/work-order`, { number: 4471, url: null });
  expect(await plant.cmms('POST', `${id}/close`, { note: 'Done' })).toMatchObject({ status: 200 });
  const finding = await plant.finding(id);
  expect([finding.workOrder, finding.seen]).toEqual([{ number: '4471' }, undefined]);
  expect(findingNeed(finding)).toMatchObject({ who: 'supervisor' });
});

test('a late retry undoes no reopening, and work done before the fault was last seen closes nothing', async () => {
  const plant = await plantWithCmms();
  const id = await plant.read(148);
  const close = (body: object) => plant.cmms('POST', `${id}/close`, body);
  await close({ note: 'Done' });
  await plant.act(id, 'reopen', { note: 'It is not' });
  expect(await close({ note: 'Done' })).toMatchObject({ status: 409, code: 'stale' });

  await after(HOUR_MS);
  await plant.read(149);
  await after(HOUR_MS);
  expect(await close({ note: 'Done', doneAt: '2040-01-01T08:30:00+08:00' })).toMatchObject({
    status: 409,
  });
  expect((await plant.finding(id)).closed).toBeUndefined();
  expect(await close({ note: 'Done', doneAt: '2040-01-01T09:30:00+08:00' })).toMatchObject({
    status: 200,
  });
});

test.each([
  'javascript:alert(1)',
  'data:text/html,x',
  'https:wo/7',
  '/wo/7',
  'https://a:b@cmms.example',
])("%s is no work order's link", async (url) => {
  const plant = await plantWithCmms();
  const id = await plant.read(148);
  const workOrder = { number: '7', url };
  expect(await plant.cmms('PUT', `${id}/work-order`, workOrder)).toMatchObject({
    status: 400,
    detail: expect.stringContaining('url'),
  });
  expect(await plant.act(id, 'link', { workOrder })).toMatchObject({ outcome: 'rejected' });
});

test("a finding is overdue when its day ends in the site's zone, and that is told once for each date", async () => {
  const plant = await plantWithCmms(['finding.overdue']);
  const [id = '', done = ''] = await plant.report({ title: 'Leak' }, { title: 'Noise' });
  for (const each of [id, done]) await plant.act(each, 'set_due', { due: '2040-01-01' });
  await plant.act(id, 'assign', { assignee: 'Li Wei' });
  await plant.act(done, 'close', { note: 'Tightened' });
  const reason = async () => findingNeed(await plant.finding(id))?.reason;
  const texts = () =>
    plant.receiver.posts.flatMap(({ body }) =>
      JSON.parse(body).data.alerts.map(({ text }: Alert) => text),
    );

  // It is 08:00 in Shanghai.
  await after(16 * HOUR_MS - 1);
  expect(await reason()).toBeUndefined();
  await after(1);
  expect(await reason()).toBe('finding_overdue');
  await plant.act(id, 'set_due', { due: '2040-01-01' });
  for (const _ of [1, 2]) await after(HOUR_MS);
  expect(await reason()).toBe('finding_overdue');
  expect(texts()).toEqual([
    expect.stringMatching(/^Overdue finding: Leak .*Assigned to Li Wei · Due Jan 1, 2040/),
  ]);

  await plant.act(id, 'set_due', { due: '2040-01-02' });
  expect(await reason()).toBeUndefined();
  await after(24 * HOUR_MS);
  await after(MINUTE_MS);
  expect([await reason(), texts().length]).toEqual(['finding_overdue', 2]);
});
