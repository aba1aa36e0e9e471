import { afterAll, expect, test } from 'vitest';
import { photos } from '../../server/features/photos/tables.ts';
import { freshDatabase } from '../../server/testing/postgres.ts';
import { photo } from '../../web/store/testing/stub-server.ts';
import { openSimDatabase } from './database.ts';
import { failAfter, holdResponse, openTwoTablets } from './two-tablets.ts';

const database = await openSimDatabase(await freshDatabase());
afterAll(database.close);

test('S4 one base id: a tap that happens to agree does not let the next overwrite unseen', async () => {
  const { a, b } = await openTwoTablets(database);
  await b.tap('fail');
  await b.drain();
  await a.tap('fail');
  await a.tap('ok');
  await a.drain();
  expect(a.shows()).toBe('fail, conflict');
});

test('S4 one base id: a corrupt request in mid-chain does not set a tablet against itself', async () => {
  const { a } = await openTwoTablets(database);
  for (const status of ['fail', 'fail', 'ok'] as const) await a.tap(status);
  await a.store.write(['outbox'], (tx) => tx.objectStore('outbox').put('rubbish' as never, 2));
  await a.drain();
  expect(a.shows()).toBe('ok, confirmed');
});

test('T1 the base read at send time: a retry does not overwrite what was pulled since the tap', async () => {
  const { a, b, fetch } = await openTwoTablets(database);
  await b.tap('fail');
  await b.drain();
  await a.tap('ok');
  await a.drain({}, async (path, init) => {
    if (String(init.body).includes('confirm')) return new Response('', { status: 500 });
    return fetch(path, init);
  });
  expect(a.screen().rows('answer')).toHaveLength(1);
  await a.drain();
  expect(a.shows()).toBe('fail, conflict');
});

test('S2 receipts for accepted requests only: a conflict, sent again, is still a conflict', async () => {
  const { a, b, fetch } = await openTwoTablets(database);
  await b.tap('fail');
  await b.drain();
  await a.tap('ok');
  const lost = holdResponse(fetch);
  a.drain({}, lost.fetch);
  const [first] = (await lost.answered).receipts;
  await b.tap('ok');
  await b.drain();
  await a.drain();
  expect(first?.outcome).toBe('conflict');
  expect(await a.receipts()).toEqual([first]);
});

test('S12 the cursor as paging position: a restore behind a receipt is noticed', async () => {
  const { a, b, fetch, backUp } = await openTwoTablets(database, 1);
  await b.tap('ok', 1);
  await b.tap('ok', 2);
  await b.drain();
  const restore = await backUp();
  await a.tap('fail');
  await a.drain({}, failAfter(1, fetch));
  expect(a.shows()).toBe('fail, confirmed');
  await restore();
  await a.drain();
  await b.drain();
  expect(b.shows()).toBe('fail, confirmed');
});

test("T5 storing any response: the page's late one does not undo the worker's", async () => {
  const { a, b, fetch } = await openTwoTablets(database);
  await b.tap('ok');
  await b.drain();
  const late = holdResponse(fetch);
  const draining = a.drain({}, failAfter(1, late.fetch));
  await late.answered;
  await b.tap('fail');
  await b.drain();
  await a.drainInWorker();
  late.release();
  await draining;
  await a.mirror.reload();
  expect(a.shows()).toBe('fail, confirmed');
});

test('T5 storing just its receipts: one from before a restore does not settle its request', async () => {
  const { a, b, fetch, backUp } = await openTwoTablets(database);
  const restore = await backUp();
  await a.tap('ok', 1);
  await a.drain();
  await a.tap('fail');
  const late = holdResponse(fetch);
  const draining = a.drain({}, failAfter(1, late.fetch));
  await late.answered;
  await restore();
  await a.drain({}, failAfter(1, fetch));
  late.release();
  await draining;
  await a.drain();
  await b.drain();
  expect(b.shows()).toBe('fail, confirmed');
});

test('T4 overlay until the cursor passes: a row that moved to a later page leaves no blank', async () => {
  const { a, b, fetch } = await openTwoTablets(database, 1);
  await a.tap('ok');
  const lost = holdResponse(fetch);
  a.drain({}, lost.fetch);
  await lost.answered;
  await b.tap('ok', 1);
  await b.tap('ok');
  await b.drain();
  await a.drain({}, failAfter(1, fetch));
  expect(a.screen().rows('answer')).toEqual([]);
  expect(a.shows()).toBe('ok, confirmed');
});

test('T11 rebuild first, resend afterwards: a crash after the reset does not forget it', async () => {
  const { a, b, backUp } = await openTwoTablets(database);
  const restore = await backUp();
  await a.tap('fail');
  await a.drain();
  await restore();
  a.disk.commitsLeft = 1;
  await expect(a.drain()).rejects.toThrow('The page has died');
  await a.drainInWorker();
  await b.drain();
  expect(b.shows()).toBe('fail, confirmed');
});

test('S12 keeping a lost cursor: a photo sent between a restore and its undoing is sent again', async () => {
  const { a, fetch, backUp } = await openTwoTablets(database);
  const restore = await backUp();
  await a.tap('ok');
  await a.drain();
  const undoRestore = await backUp();
  await a.record({ operatorId: '' }, [], [await photo(1)]);
  await a.drain(
    {},
    failAfter(2, async (path, init) => {
      if (path.includes('photos')) await restore();
      return fetch(path, init);
    }),
  );
  await undoRestore();
  await a.drain();
  expect(await database.db.$count(photos)).toBe(1);
});
