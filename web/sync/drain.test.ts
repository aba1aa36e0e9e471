import { expect, test } from 'vitest';
import type { Fetch } from '../api/call.ts';
import { updateLocal } from '../store/store.ts';
import { enrolledTablet, fillableDisk, photo } from '../store/testing/stub-server.ts';
import { waitingWork } from '../view/waiting.ts';
import { WORK_OFFLINE } from './work-offline.ts';

const numbers = (count: number) => Array.from({ length: count }, (_, index) => index);

test('T7 halving finds the request that always fails, and the others go in order', async () => {
  const { say, drain, server, screen } = await enrolledTablet();
  const texts = numbers(64).map(String);
  server.fails = (text) => text === '37';
  await say(texts);
  expect(await drain()).toBe('stuck');
  expect(server.accepted).toEqual(texts.filter((text) => text !== '37'));
  expect(server.calls.length).toBeLessThan(25);
  expect(screen().entries()).toMatchObject([{ failures: 1, request: { body: { text: '37' } } }]);

  server.calls = [];
  await say(['new']);
  await drain();
  expect(server.calls).toEqual([['new'], ['37'], []]);
  server.fails = () => false;
  expect(await drain()).toBe('sent');
});

test('T7 100 photos go behind the answers, and a bad one holds up none', async () => {
  const { say, drain, server, screen } = await enrolledTablet();
  const photos = await Promise.all(numbers(100).map(photo));
  const hashes = photos.map(({ sha256 }) => sha256);
  server.fails = (item) => item === hashes[3];
  await say(['answer'], photos);
  expect(await drain()).toBe('stuck');
  expect(server.accepted).toEqual(['answer', ...hashes.toSpliced(3, 1)]);
  const waiting = screen()
    .photos()
    .filter(({ settledAtMs }) => settledAtMs === undefined);
  expect(waiting).toMatchObject([{ sha256: hashes[3], failures: 1 }]);
});

test('T7 a server that cannot be reached is not held against any request', async () => {
  const { say, drain, screen } = await enrolledTablet();
  await say(['one']);
  expect(await drain({}, () => Promise.reject(new TypeError('Failed to fetch')))).toBe(
    'unreachable',
  );
  expect(
    screen()
      .entries()
      .map(({ failures }) => failures),
  ).toEqual([undefined]);
});

test.each([408, 429, 502, 503, 504, 'no answer'])(
  'T7 %s is not held against a request or a photo, though an empty call succeeds',
  async (status) => {
    const { say, drain, server, screen } = await enrolledTablet();
    const failing: Fetch = async (path, init) => {
      if (String(init.body).includes('"requests":[]')) return server.fetch(path, init);
      return typeof status === 'number'
        ? new Response('', { status })
        : Promise.reject(new Error());
    };
    await say(['one'], [await photo(1)]);
    for (let tries = 0; tries < 8; tries++) expect(await drain({}, failing)).toBe('unreachable');
    const waiting = [...screen().entries(), ...screen().photos()];
    expect(waiting.map(({ failures }) => failures)).toEqual([undefined, undefined]);
    expect(await drain()).toBe('sent');
  },
);

test.each(['sha256', 'requestId'])(
  'T5 a receipt with another %s settles nothing',
  async (field) => {
    const { say, drain, server, screen } = await enrolledTablet();
    const altered: Fetch = async (path, init) => {
      const response = await (await server.fetch(path, init)).json();
      for (const receipt of response.receipts) receipt[field] = 'other';
      return Response.json(response);
    };
    await say(['one']);
    expect(await drain({}, altered)).toBe('stuck');
    expect(waitingWork(screen()).count).toBe(1);
  },
);

test('T6 "Work offline" holds a drain, unless it is forced', async () => {
  const { say, drain, server, store } = await enrolledTablet();
  await updateLocal(store, WORK_OFFLINE, () => true);
  await say(['one']);
  expect(await drain()).toBe('held');
  expect(server.calls).toEqual([]);
  expect(await drain({ force: true })).toBe('sent');
});

test('T9 a drain that enrolment overtakes does not send one photo for ever', async () => {
  const { say, drain, server, enrol } = await enrolledTablet();
  await drain();
  await say([], [await photo(1)]);
  let uploads = 0;
  const overtaken: Fetch = async (path, init) => {
    if (path.includes('photos') && ++uploads === 1) await enrol('north');
    if (uploads > 5) throw new TypeError('Failed to fetch');
    return server.fetch(path, init);
  };
  expect(await drain({}, overtaken)).toBe('sent');
  expect(uploads).toBe(2);
});

test('T8 on a full disk every batch still reaches the server, and is settled once there is room', async () => {
  const disk = fillableDisk();
  const { say, drain, server, screen } = await enrolledTablet(disk.wrap);
  const texts = numbers(5).map(String);
  await say(texts);
  disk.full = true;
  await expect(drain({ batchRequests: 2 })).rejects.toThrow('The disk is full');
  expect(server.accepted).toEqual(texts);
  expect(waitingWork(screen()).count).toBe(5);
  disk.full = false;
  expect(await drain()).toBe('sent');
});

/** A tablet that has pulled once, with eight requests to send in batches of two. */
async function withBacklog(wrap?: Parameters<typeof enrolledTablet>[0]) {
  const tablet = await enrolledTablet(wrap);
  await tablet.say(['first']);
  await tablet.drain();
  tablet.server.calls = [];
  await tablet.say(numbers(8).map(String));
  return tablet;
}

test('T7 the next batch of a backlog is on its way while a response is being stored', async () => {
  let beforeWrite = async () => {};
  const { drain, server, screen } = await withBacklog(({ read, write }) => ({
    read,
    write: (stores, work) => beforeWrite().then(() => write(stores, work)),
  }));
  beforeWrite = () => expect.poll(() => server.calls.length).toBeGreaterThan(1);
  expect(await drain({ batchRequests: 2 })).toBe('sent');
  expect(server.calls.map(String)).toEqual(['0,1', '2,3', '4,5', '6,7']);
  expect(waitingWork(screen()).count).toBe(0);
});

test('T5 a batch sent behind a response that could not be stored stays unsent too', async () => {
  let failing = false;
  const { drain, server, screen } = await withBacklog(({ read, write }) => ({
    read,
    async write(stores, work) {
      if (!failing) return write(stores, work);
      failing = false;
      throw new Error('The disk failed once');
    },
  }));
  failing = true;
  await expect(drain({ batchRequests: 2 })).rejects.toThrow('failed once');
  await expect.poll(() => server.calls.length).toBe(2);
  expect(waitingWork(screen()).count).toBe(8);
  expect(await drain({ batchRequests: 2 })).toBe('sent');
});

test('T6 T7 in mid-backlog a failing request is still found, and "Work offline" still holds', async () => {
  const { drain, server, screen, store, say } = await withBacklog();
  server.fails = (text) => text === '5';
  expect(await drain({ batchRequests: 2 })).toBe('stuck');
  expect(waitingWork(screen()).requests).toMatchObject([{ request: { body: { text: '5' } } }]);

  await say(numbers(8).map((number) => `later ${number}`));
  const holding: Fetch = async (path, init) => {
    await updateLocal(store, WORK_OFFLINE, () => true);
    return server.fetch(path, init);
  };
  expect(await drain({ batchRequests: 2 }, holding)).toBe('held');
  expect(server.accepted).not.toContain('later 4');
});
