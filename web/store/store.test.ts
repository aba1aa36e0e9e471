import { forceCloseDatabase } from 'fake-indexeddb';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Change } from '../../shared/protocol/rows.ts';
import { DAY_MS } from '../../shared/time.ts';
import { waitingWork } from '../view/waiting.ts';
import { putLink } from './link.ts';
import { countUnsent, MAX_UNSENT, readSetAside, readSettled } from './outbox.ts';
import { readPhotoBytes } from './photos.ts';
import { REBUILT_STORES, startAfresh } from './start-afresh.ts';
import { enrolledTablet, fillableDisk, photo } from './testing/stub-server.ts';

function spyOnTransactions() {
  const spy = vi.spyOn(IDBDatabase.prototype, 'transaction');
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test('T2 a tap is one strict commit, and on a full disk it leaves nothing behind', async () => {
  const disk = fillableDisk();
  const { say, screen, store } = await enrolledTablet(disk.wrap);
  const transactions = spyOnTransactions();
  await say(['kept']);
  expect(transactions.mock.calls).toEqual([
    [expect.anything(), 'readwrite', { durability: 'strict' }],
  ]);

  disk.full = true;
  const lost = await photo(1);
  expect(await say(['one', 'two'], [lost])).toEqual({ saved: false, cause: 'disk_full' });
  expect(screen().entries()).toHaveLength(1);
  expect(await countUnsent(store)).toBe(1);
  expect(await readPhotoBytes(store, lost.sha256)).toBeUndefined();
});

test('T2 a connection that the browser has dropped is opened again', async () => {
  const transactions = spyOnTransactions();
  const { say, store } = await enrolledTablet();
  forceCloseDatabase(transactions.mock.contexts[0] as never);
  expect(await say(['after'])).toMatchObject({ saved: true });
  expect(new Set(transactions.mock.contexts).size).toBe(2);
  expect(await countUnsent(store)).toBe(1);
});

test('T8 the 50,000th unsent request is saved, the next is refused, and none is dropped', async () => {
  const { say, store } = await enrolledTablet();
  await store.write(['outbox'], async (tx) => {
    const filler = { siteId: 'north', text: '', sha256: '' };
    for (let count = 1; count < MAX_UNSENT; count++) tx.objectStore('outbox').add(filler);
  });
  expect(await say(['the last'])).toMatchObject({ saved: true });
  expect(await say(['one too many'])).toEqual({ saved: false, cause: 'outbox_full' });
  expect(await countUnsent(store)).toBe(50_000);

  await store.write(['outbox'], (tx) => tx.objectStore('outbox').delete(7));
  expect(await say(['room again'])).toMatchObject({ saved: true });

  // R1: all up to the last request that is given back after a restore leaves room for new work.
  await store.write([...REBUILT_STORES], async (tx) => {
    const last = await tx.objectStore('outbox').openCursor(null, 'prev');
    const link = await tx.objectStore('link').get('link');
    if (!last || !link) throw new Error('The outbox was full, and the tablet enrolled');
    await tx.objectStore('settled').put(last.value as never, last.key);
    await putLink(tx, { ...link, ...(await startAfresh(tx, link, link.siteId)) });
  });
  expect(await say(['after a restore'])).toMatchObject({ saved: true });
  expect(await countUnsent(store)).toBe(50_001);
});

test('T8 a record that cannot be read is set aside as it was found, and the rest go on', async () => {
  const { say, store, drain, server, screen } = await enrolledTablet();
  await say(['one', 'two', 'three']);
  await store.write(['outbox'], (tx) => tx.objectStore('outbox').put('rubbish' as never, 2));
  expect(await drain()).toBe('sent');
  expect(server.accepted).toEqual(['one', 'three']);
  expect(await readSetAside(store)).toEqual(['rubbish']);
  expect(screen().unreadable).toBe(1);
});

test('T10 settled work is pruned after 35 days, and unsent work never is', async () => {
  const { say, store, drain, server, clock } = await enrolledTablet();
  const [sent, stuck] = [await photo(1), await photo(2)];
  server.fails = (item) => item === 'stuck' || item === stuck.sha256;
  await say(['sent', 'stuck'], [sent, stuck]);
  await drain();

  server.nowMs += 34 * DAY_MS;
  clock.aheadMs += 34 * DAY_MS;
  await drain();
  expect(await readSettled(store, 10)).toHaveLength(1);
  expect(await readPhotoBytes(store, sent.sha256)).toBeDefined();

  server.nowMs += 2 * DAY_MS;
  clock.aheadMs += 2 * DAY_MS;
  await drain();
  expect(await readSettled(store, 10)).toEqual([]);
  expect(await readPhotoBytes(store, sent.sha256)).toBeUndefined();
  expect(await countUnsent(store)).toBe(1);
  expect(await readPhotoBytes(store, stuck.sha256)).toBeDefined();
});

test.each([
  ['server', 365],
  ['server', -365],
  ['tablet', 365],
  ['tablet', -365],
])("C5 the %s's clock, %d days out for a while, deletes no settled work", async (whose, days) => {
  const { say, store, drain, server, clock } = await enrolledTablet();
  function jump(byMs: number) {
    if (whose === 'server') server.nowMs += byMs;
    else clock.aheadMs += byMs;
  }
  await say(['before'], [await photo(1)]);
  await drain();
  jump(days * DAY_MS);
  await say(['during'], [await photo(2)]);
  await drain();
  jump(-days * DAY_MS);
  await drain();

  expect(await readSettled(store, 10)).toHaveLength(2);
  for (const number of [1, 2])
    expect(await readPhotoBytes(store, (await photo(number)).sha256)).toBeDefined();
});

test("T9 T11 another site's work is kept as it is, and goes back only to its own site", async () => {
  const { say, enrol, drain, server, screen } = await enrolledTablet();
  const picture = await photo(1);
  await say(['confirmed'], [picture]);
  await drain();
  await say(['unsent']);

  await enrol('south');
  expect(screen().entries()).toMatchObject([{ request: { body: { text: 'unsent' } } }]);
  expect(screen().photoState(picture.sha256)).toBe('confirmed');
  expect(waitingWork(screen()).count).toBe(0);
  server.accepted = [];
  expect(await drain()).toBe('sent');
  expect(server.accepted).toEqual([]);

  await enrol('north');
  await drain();
  expect(server.accepted).toEqual(['confirmed', 'unsent', picture.sha256]);
});

test('T11 a damaged replica row is rebuilt, even if the disk was full when it was found', async () => {
  const disk = fillableDisk();
  const { say, store, mirror, drain, server, screen } = await enrolledTablet(disk.wrap);
  server.changes = ['a', 'b'].map(
    (key) => ({ type: 'operator', key, seq: 1, row: { id: key } }) as Change,
  );
  await say(['settled']);
  await drain();
  await store.write(['replica'], (tx) =>
    tx.objectStore('replica').put({ ...server.changes[0], row: 7 } as never),
  );

  disk.full = true;
  await mirror.reload();
  expect(screen().rows('operator')).toEqual([{ id: 'b' }]);

  disk.full = false;
  await drain();
  await drain();
  expect(screen().rows('operator')).toEqual([{ id: 'a' }, { id: 'b' }]);
  expect(server.accepted).toEqual(['settled', 'settled']);
});
