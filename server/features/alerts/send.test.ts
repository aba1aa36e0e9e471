import { createHmac, randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import tls from 'node:tls';
import { Webhook } from 'standardwebhooks';
import { afterEach, expect, test, vi } from 'vitest';
import { SHAPES, type Shape, type Target } from '../../../shared/alerts/channel.ts';
import { createAuthority, issueCertificate } from '../../hosting/tls/local-ca.ts';
import { behindProxy } from '../../testing/proxy.ts';
import type { Message } from './message.ts';
import { send } from './send.ts';
import { closer, emailTo } from './testing/channels.ts';
import {
  type ReceivedPost,
  smtpError,
  startMailServer,
  startReceiver,
} from './testing/receivers.ts';

const closing = closer();
afterEach(() => vi.restoreAllMocks());

const signingSecret = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
const PAGE = 'https://rounds.plant.example/console';
const NOW_MS = Date.now();

function messageOf(text: string, count = 1): Message {
  const alert = {
    type: 'finding.opened',
    subject: null,
    atMs: 0,
    text,
    url: PAGE,
    data: {},
  } as const;
  return {
    ...{ id: randomUUID(), atMs: 0, language: 'en', site: { id: 'site', name: 'Plant' } },
    title: `[ShiftCheck] ${text.slice(0, 180)}`,
    url: PAGE,
    alerts: Array.from({ length: count }, (_, seq) => ({ ...alert, seq })),
  };
}

const sendTo = (target: Target, message = messageOf('Leak'), deadline?: AbortSignal) =>
  send({ target, signingSecret, origin: new URL(PAGE).origin }, message, NOW_MS, deadline);

/** What NODE_EXTRA_CA_CERTS does, which a running process cannot set. */
function trust(ca: string) {
  const { connect } = tls;
  const trusting = (options: tls.ConnectionOptions, ready: () => void) =>
    connect({ ...options, ca }, ready);
  vi.spyOn(tls, 'connect').mockImplementation(trusting as typeof connect);
}

async function posted(type: Shape, message: Message, botSecret?: string) {
  const receiver = await closing(startReceiver());
  expect(await sendTo({ type, url: `${receiver.origin}/?key=k`, botSecret }, message)).toBeNull();
  const post = receiver.posts[0] as ReceivedPost;
  return { ...post, json: JSON.parse(post.body) };
}

test.each(SHAPES)('a %s webhook passes the Standard Webhooks check', async (shape) => {
  const message = messageOf('漏水 💧');
  const { body, headers } = await posted(shape, message);
  expect(JSON.stringify(new Webhook(signingSecret).verify(body, headers))).toContain('漏水 💧');
  expect(headers['webhook-id']).toBe(message.id);
});

test("users' text is neither markup nor a mention in any chat", async () => {
  const message = messageOf('<!channel> @all *a* [b](c) & {{DATE(x)}}');
  const escaped = '&lt;!channel&gt; @all *a* [b](c) &amp; {{DATE(x)}}';
  expect((await posted('slack', message)).json).toEqual({
    text: `[ShiftCheck] ${escaped}`,
    mrkdwn: false,
    blocks: [
      { type: 'plain_text', text: `[ShiftCheck] ${escaped}`, emoji: false },
      { type: 'plain_text', text: escaped, emoji: false },
      { type: 'mrkdwn', text: `<${PAGE}|Open in ShiftCheck>` },
    ].map((text) => ({ type: 'section', text })),
  });

  const wide = '＜!channel＞ ＠all *a* [b](c) & {{DATE(x)}}';
  for (const shape of ['wecom', 'dingtalk'] as const) {
    expect((await posted(shape, message)).json).toEqual({
      msgtype: 'text',
      text: { content: `[ShiftCheck] ${wide}\n${wide}\n${PAGE}` },
    });
  }
  expect((await posted('feishu', message)).json.content.post.zh_cn).toEqual({
    title: `[ShiftCheck] ${wide}`,
    content: [
      [{ tag: 'text', text: wide }],
      [{ tag: 'a', text: 'Open in ShiftCheck', href: PAGE }],
    ],
  });

  const run = '＜!channel＞ ＠all *a* [b](c) & ｛｛DATE(x)｝｝';
  expect((await posted('teams', message)).json.attachments[0].content.body).toMatchObject(
    [`[ShiftCheck] ${run}`, run].map((text) => ({
      type: 'RichTextBlock',
      inlines: [{ type: 'TextRun', text }],
    })),
  );
});

test.each([
  ['slack', 12_000],
  ['teams', 14_000],
  ['wecom', 2048],
  ['dingtalk', 4000],
  ['feishu', 20_000],
] as const)(
  'a long digest for %s fits in %i bytes and counts what it leaves out',
  async (shape, maxBytes) => {
    const { body } = await posted(shape, messageOf(`#${'漏'.repeat(299)}`, 500), 'SECret');
    expect(Buffer.byteLength(body)).toBeLessThanOrEqual(maxBytes);
    const listed = body.match(/#漏{299}/g)?.length ?? 0;
    expect(listed).toBeGreaterThan(0);
    expect(body).toContain(`… and ${500 - listed} more`);
  },
);

test('DingTalk is signed in the address, and Feishu in the body', async () => {
  const { url } = await posted('dingtalk', messageOf('Leak'), 'SECret');
  expect(Object.fromEntries(url.searchParams)).toEqual({
    key: 'k',
    timestamp: String(NOW_MS),
    sign: createHmac('sha256', 'SECret').update(`${NOW_MS}\nSECret`).digest('base64'),
  });
  const timestamp = String(NOW_MS).slice(0, -3);
  expect((await posted('feishu', messageOf('Leak'), 'SECret')).json).toMatchObject({
    timestamp,
    sign: createHmac('sha256', `${timestamp}\nSECret`).update('').digest('base64'),
  });
});

test('a failure is told by its kind and number, and a redirect is not followed', async () => {
  const [receiver, elsewhere] = [await closing(startReceiver()), await closing(startReceiver())];
  const failure = (type: Shape, reply: (response: ServerResponse) => unknown) => {
    receiver.reply = reply;
    return sendTo({ type, url: receiver.origin });
  };
  const saying =
    (body: string, status = 200) =>
    (response: ServerResponse) =>
      response.writeHead(status, { location: elsewhere.origin }).end(body);

  expect(await failure('teams', saying('', 202))).toBeNull();
  expect(await failure('plain', saying('Private', 500))).toEqual({ kind: 'status', code: 500 });
  expect(await failure('slack', saying('', 307))).toEqual({ kind: 'redirect', code: 307 });
  expect(elsewhere.posts).toEqual([]);
  for (const [shape, field] of [
    ['wecom', 'errcode'],
    ['dingtalk', 'errcode'],
    ['feishu', 'code'],
  ] as const)
    expect(await failure(shape, saying(`{"${field}":9499,"msg":"Private"}`))).toEqual({
      kind: 'service',
      code: 9499,
    });
  for (const body of ['<html>', 'null', '{"code":"Private"}', `{"code":0}${' '.repeat(20_000)}`])
    expect(await failure('feishu', saying(body))).toEqual({ kind: 'unexpected_reply' });
  expect(await failure('plain', (response) => response.destroy())).toEqual({ kind: 'connection' });
});

test('a server that hangs is a time-out, and one that has stopped is refused', async () => {
  const receiver = await startReceiver();
  receiver.reply = () => {};
  // To a mail client, an HTTP server is one that never greets.
  const targets: Target[] = [{ type: 'plain', url: receiver.origin }, emailTo(receiver.port)];
  for (const target of targets)
    expect(await sendTo(target, undefined, AbortSignal.timeout(100))).toEqual({ kind: 'timeout' });

  const stopped = await startReceiver();
  await Promise.all([receiver.close(), stopped.close()]);
  expect(await sendTo({ type: 'plain', url: stopped.origin })).toEqual({ kind: 'refused' });
  expect(await sendTo(emailTo(stopped.port))).toEqual({ kind: 'refused' });
});

test('a webhook goes through the proxy, unless NO_PROXY names its host', async () => {
  const [outside, inside] = [await closing(startReceiver()), await closing(startReceiver())];
  const asked = await behindProxy(`127.0.0.1:${inside.port}`);
  for (const { origin } of [outside, inside])
    expect(await sendTo({ type: 'plain', url: `${origin}/hook?key=k` })).toBeNull();
  expect([outside.posts.length, inside.posts.length]).toEqual([1, 1]);

  // The certificate is the receiver's own, seen through a tunnel, and is still checked.
  const authority = await createAuthority('127.0.0.1', NOW_MS);
  const credentials = await issueCertificate(authority, '127.0.0.1', NOW_MS);
  const { port } = await closing(startReceiver(credentials));
  const url = `https://127.0.0.1:${port}`;
  expect(await sendTo({ type: 'plain', url })).toEqual({ kind: 'tls' });
  trust(authority.cert);
  expect(await sendTo({ type: 'plain', url })).toBeNull();

  const stopped = await startReceiver();
  await stopped.close();
  const unreached = `127.0.0.1:${stopped.port}`;
  expect(await sendTo({ type: 'plain', url: `https://${unreached}` })).toEqual({ kind: 'proxy' });

  const authorization = `Basic ${btoa('plant:p@ss')}`;
  const tunnel = `CONNECT 127.0.0.1:${port}`;
  expect(asked).toEqual(
    [`POST ${outside.origin}/hook?key=k`, tunnel, tunnel, `CONNECT ${unreached}`].map((line) => ({
      line,
      authorization,
    })),
  );
});

test('a mail is the same on a retry, and its refusals are told apart', async () => {
  const { port, mails } = await closing(startMailServer());
  const message = messageOf('Leak =?utf-8?Q?=0A?=');
  expect(await sendTo(emailTo(port), message)).toBeNull();
  expect(await sendTo(emailTo(port), message)).toBeNull();
  expect(mails[0]?.raw).toContain(`Message-ID: <${message.id}@plant.example>`);
  expect(mails[0]?.raw).toContain('Subject: [ShiftCheck] Leak = ?utf-8');
  expect(mails[1]).toEqual(mails[0]);

  const recipients = ['gone@plant.example', 'here@plant.example'];
  expect(await sendTo(emailTo(port, { password: 'wrong' }))).toEqual({
    kind: 'sign_in',
    code: 535,
  });
  expect(await sendTo(emailTo(port, { recipients: recipients.slice(0, 1) }))).toEqual({
    kind: 'mail_refused',
    code: 550,
  });
  expect(await sendTo(emailTo(port, { recipients }))).toEqual({
    kind: 'some_recipients',
    refused: ['gone@plant.example'],
  });
  expect(mails.slice(2)).toMatchObject([{ to: ['here@plant.example'] }]);
});

test.each([
  ['https://rounds.plant.example:8420', 'rounds.plant.example'],
  ['https://192.0.2.7', '[192.0.2.7]'],
  ['https://[2001:db8::7]', '[ipv6:2001:db8::7]'],
])('the server at %s greets a mail server as %s', async (origin, greeter) => {
  const { port, mails } = await closing(startMailServer());
  await send({ target: emailTo(port), signingSecret, origin }, messageOf('Leak'), NOW_MS);
  expect(mails).toMatchObject([{ greeter }]);
});

test.each([
  ['onConnect', 421, 'mail_busy'],
  ['onConnect', 554, 'mail_barred'],
  ['onAuth', 454, 'mail_busy'],
  ['onMailFrom', 421, 'mail_busy'],
  ['onMailFrom', 552, 'message_refused'],
  ['onMailFrom', 553, 'mail_refused'],
  ['onRcptTo', 451, 'mail_busy'],
  ['onRcptTo', 552, 'mail_refused'],
])('a mail server that answers %s with %i is %s', async (hook, code, kind) => {
  const refuse = (...given: unknown[]) =>
    (given.at(-1) as (error?: Error) => void)(smtpError(code));
  const { port } = await closing(startMailServer({ [hook]: refuse }));
  expect(await sendTo(emailTo(port))).toEqual({ kind, code });
});

test.each(['starttls', 'tls'] as const)(
  'mail by %s needs a trusted certificate',
  async (security) => {
    const authority = await createAuthority('127.0.0.1', NOW_MS);
    const credentials = await issueCertificate(authority, '127.0.0.1', NOW_MS);
    const { port, mails } = await closing(
      startMailServer({ ...credentials, secure: security === 'tls' }),
    );
    expect(await sendTo(emailTo(port, { security }))).toEqual({ kind: 'tls' });
    expect(mails).toEqual([]);

    trust(authority.cert);
    expect(await sendTo(emailTo(port, { security }))).toBeNull();
    expect(mails).toMatchObject([{ secure: true }]);
  },
);

test('STARTTLS does not fall back to sending in the clear', async () => {
  const { port, mails } = await closing(startMailServer());
  expect(await sendTo(emailTo(port, { security: 'starttls' }))).toMatchObject({ kind: 'tls' });
  expect(mails).toEqual([]);
});
