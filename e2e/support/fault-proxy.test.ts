import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startFaultProxy } from './fault-proxy.ts';

async function setUp() {
  const received = [];
  const server = createServer(async (request, response) => {
    received.push(await text(request));
    response.end(JSON.stringify({ host: request.headers.host }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = await startFaultProxy(`http://127.0.0.1:${server.address().port}`);
  onTestFinished(async () => {
    await proxy.close();
    server.close().closeAllConnections();
  });
  return { proxy, received, post: (body = 'a') => fetch(proxy.url, { method: 'POST', body }) };
}

test('keeps the Host header, refuses, and comes back at the same address', async () => {
  const { proxy, post } = await setUp();
  await proxy.refuse();
  await expect(post()).rejects.toMatchObject({ cause: { code: 'ECONNREFUSED' } });
  await proxy.pass();
  expect(await (await post()).json()).toEqual({ host: new URL(proxy.url).host });
});

test('answers in place of the server, for matching requests only, as often as told', async () => {
  const { proxy, post, received } = await setUp();
  proxy.inject({ kind: 'status', status: 401 }, { match: ({ body }) => body === 'b', times: 2 });
  const statuses = [];
  for (const body of 'babb') statuses.push((await post(body)).status);
  expect(statuses).toEqual([401, 200, 401, 200]);
  proxy.inject({ kind: 'html' });
  expect(await (await post()).text()).toContain('<title>');
  expect(received).toEqual(['a', 'b']);
  expect(proxy.counts).toEqual({ status: 2, passed: 2, html: 1 });
});

test.each(['cut-body', 'drop-response'])('%s fails after the server has acted', async (kind) => {
  const { proxy, post, received } = await setUp();
  const injection = proxy.inject({ kind });
  await expect(post().then((response) => response.text())).rejects.toThrow();
  expect([received, injection.count]).toEqual([['a'], 1]);
});

test('a held response and a hung request wait while later ones pass', async () => {
  const { proxy, post, received } = await setUp();
  const outcomes = [];
  const waiting = [];
  for (const kind of ['hold-response', 'hang']) {
    const { struck } = proxy.inject({ kind });
    const outcome = post(kind).catch(() => ({ status: 'cut' }));
    waiting.push(outcome.then(({ status }) => outcomes.push(`${kind} ${status}`)));
    await struck;
  }
  proxy.inject({ kind: 'latency', delayMs: 10 });
  expect((await post('slow')).status).toBe(200);
  expect([received, outcomes]).toEqual([['hold-response', 'slow'], []]);
  await proxy.pass();
  await Promise.all(waiting);
  expect(outcomes.sort()).toEqual(['hang cut', 'hold-response 200']);
});

test('a shaped link carries headers and bodies, and resets connections while it has no signal', async () => {
  const { proxy, post, received } = await setUp();
  const link = proxy.shape({ bitsPerSecond: 1_000_000, roundTripMs: 20 });
  expect((await post('x'.repeat(5000))).status).toBe(200);
  expect(link.carried.up).toBeGreaterThan(5000);
  proxy.shape({ flicker: { onMs: 0, everyMs: 1000, gap: 'reset' } });
  await expect(post('lost')).rejects.toThrow();
  expect(received).toEqual(['x'.repeat(5000)]);
});
