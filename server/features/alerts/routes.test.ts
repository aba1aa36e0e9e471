import { expect, test, vi } from 'vitest';
import {
  addChannel,
  changeChannel,
  listChannels,
  removeChannel,
  testChannel,
} from '../../../shared/alerts/api.ts';
import { type ChannelInput, MAX_CHANNELS } from '../../../shared/alerts/channel.ts';
import { log } from '../../core/log/tables.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { testServer } from '../../testing/server.ts';
import { QUIET_MS } from './claim.ts';
import { createDeliveryWork } from './delivery.ts';
import { channelTo, closer, emailTo } from './testing/channels.ts';
import { MAIL_ACCOUNT, startMailServer, startReceiver } from './testing/receivers.ts';

const server = await testServer();
const closing = closer();
const [receiver, mail] = [await closing(startReceiver()), await closing(startMailServer())];

async function admin() {
  const { console, site } = await server.plant();
  return {
    siteId: site.id,
    add: (target: ChannelInput['target']) => console.call(addChannel, { body: channelTo(target) }),
    change: (channelId: string, target: ChannelInput['target']) =>
      console.call(changeChannel, { params: { channelId }, body: channelTo(target) }),
    test: (channelId: string) => console.call(testChannel, { params: { channelId } }),
    remove: (channelId: string) => console.call(removeChannel, { params: { channelId } }),
    list: () => console.call(listChannels),
    rawList: async () => (await console.send(listChannels)).text(),
  };
}

test('secrets outlast a change, and are in no list, no log and no failure', async () => {
  const site = await admin();
  const url = `${receiver.origin}/hidden-path?access_token=hidden-token`;
  const hook = await site.add({ type: 'dingtalk', url, botSecret: 'hidden-bot-secret' });
  const email = await site.add(emailTo(mail.port));
  await site.change(hook.id, { type: 'dingtalk' });
  await site.change(email.id, emailTo(mail.port, { password: undefined }));
  expect([await site.test(hook.id), await site.test(email.id)]).toEqual([
    { failure: null },
    { failure: null },
  ]);
  expect(receiver.posts[0]?.url.href).toMatch(/hidden-token&timestamp=\d+&sign=./);

  receiver.reply = (response) => response.writeHead(403).end('hidden reply');
  const warn = vi.spyOn(server.deps.logger, 'warn');
  await writeSite(server.deps, site.siteId, SYSTEM, async ({ append }) =>
    append({ type: 'tablet.silent', data: { name: 'Tablet', sinceMs: 0, unsent: 0 } }),
  );
  server.clock.nowMs = Date.now() + QUIET_MS;
  const work = createDeliveryWork();
  await work.run(server.deps, new AbortController().signal);
  await work.settle();
  expect(warn).toHaveBeenCalledOnce();

  const events = await server.deps.db.select().from(log);
  const shown = JSON.stringify([
    await site.rawList(),
    await site.test(hook.id),
    events,
    warn.mock.calls,
  ]);
  expect(shown).toContain(receiver.origin);
  for (const secret of ['hidden', hook.signingSecret, MAIL_ACCOUNT.password])
    expect(shown).not.toContain(secret);
});

test("a new channel takes the password of the site's own account on the same server, and no other", async () => {
  const [site, other] = [await admin(), await admin()];
  await site.add(emailTo(mail.port));
  const target = emailTo(mail.port, { password: undefined });
  expect(await site.test((await site.add(target)).id)).toEqual({ failure: null });
  await expect(site.add({ ...target, port: receiver.port })).rejects.toThrow('target.password');
  await expect(other.add(target)).rejects.toThrow('target.password');
});

test('a stored password is sent to no other server, user or kind of connection', async () => {
  const site = await admin();
  const { id } = await site.add(emailTo(mail.port));
  for (const change of [
    { host: 'localhost' },
    { port: receiver.port },
    { user: 'other' },
    { security: 'tls' },
  ] as const) {
    await expect(
      site.change(id, emailTo(mail.port, { ...change, password: undefined })),
    ).rejects.toThrow('target.password');
  }
  await expect(site.change(id, { type: 'plain', url: receiver.origin })).rejects.toThrow(
    'target.type',
  );
});

test('bad settings are refused by name', async () => {
  const site = await admin();
  const at = `127.0.0.1:${receiver.port}`;
  for (const url of [undefined, at, `ftp://${at}`, 'data:,x', `http://user:password@${at}`])
    await expect(site.add({ type: 'plain', url })).rejects.toThrow('target.url');
  for (const [field, value] of Object.entries({
    host: `smtp://${at}`,
    user: undefined,
    from: 'a@plant.example\r\nBcc: b@plant.example',
    recipients: ['a@plant.example, b@plant.example'],
  }))
    await expect(site.add(emailTo(mail.port, { [field]: value }))).rejects.toThrow(
      `target.${field}`,
    );
  expect(await site.list()).toEqual([]);
});

test("a site has a bounded number of channels, and cannot reach another's", async () => {
  const [site, other] = [await admin(), await admin()];
  const target = { type: 'plain', url: receiver.origin } as const;
  const { id } = await site.add(target);
  for (let count = 1; count < MAX_CHANNELS; count++) await site.add(target);
  await expect(site.add(target)).rejects.toThrow('at most');
  for (const attempt of [other.test, other.remove, () => other.change(id, target)])
    await expect(attempt(id)).rejects.toMatchObject({ code: 'not_found' });
  await site.remove(id);
  expect(await site.list()).toHaveLength(MAX_CHANNELS - 1);
});
