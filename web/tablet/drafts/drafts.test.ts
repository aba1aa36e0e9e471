import 'fake-indexeddb/auto';
import { afterEach, expect, test, vi } from 'vitest';
import { DAY_MS } from '../../../shared/time.ts';
import { type DraftStore, openDraftStore } from '../../store/drafts.ts';
import type { Drafts } from './drafts.ts';
import { startDrafts } from './start-drafts.ts';

const photo = (sha256: string) => ({ sha256, jpeg: new Uint8Array([7]).buffer, createdAtMs: 1 });
const channels: BroadcastChannel[] = [];

afterEach(() => {
  vi.useRealTimers();
  for (const channel of channels.splice(0)) channel.close();
});

function newTablet(oldItem: string | null = null) {
  const name = crypto.randomUUID();
  const tablet = { oldItem, failures: 0 };
  const oldStorage = {
    getItem: () => tablet.oldItem,
    removeItem() {
      tablet.oldItem = null;
    },
  };
  function start() {
    const store = openDraftStore(name);
    const write: DraftStore['write'] = (change) =>
      tablet.failures-- > 0
        ? Promise.reject(new DOMException('Full', 'QuotaExceededError'))
        : store.write(change);
    const tabs = new BroadcastChannel(name);
    channels.push(tabs);
    return startDrafts({ ...store, write }, tabs, oldStorage);
  }
  return Object.assign(tablet, { start });
}

function put(drafts: Drafts, operatorId: string, name: string, fields?: object, added?: string) {
  const draft = fields && { operatorId, name, fields };
  return drafts.set([operatorId, name], draft, added ? photo(added) : undefined);
}

test("each operator's words and photos outlast a restart, whatever the clock does", async () => {
  const tablet = newTablet();
  const drafts = await tablet.start();
  await put(drafts, 'a', 'report', { note: 'Drip 滴水', photos: ['one'] }, 'one');
  await put(drafts, 'b', 'report', { note: 'Rattle' });
  await put(drafts, 'a', 'handover', { note: 'Saved since' });
  await put(drafts, 'a', 'handover');

  for (const jumpMs of [400 * DAY_MS, -400 * DAY_MS]) {
    vi.setSystemTime(Date.now() + jumpMs);
    const restarted = await tablet.start();
    expect(restarted.all()).toEqual([
      { operatorId: 'a', name: 'report', fields: { note: 'Drip 滴水', photos: ['one'] } },
      { operatorId: 'b', name: 'report', fields: { note: 'Rattle' } },
    ]);
    expect(await restarted.photo('one')).toEqual(photo('one'));
  }
});

test('a photo is deleted with the last draft that names it', async () => {
  const drafts = await newTablet().start();
  await put(drafts, 'a', 'report', { photos: ['one'] }, 'one');
  await put(drafts, 'a', 'candidate', { photos: { part: 'one' } }, 'one');
  await put(drafts, 'a', 'report');
  expect(await drafts.photo('one')).toBeDefined();
  await put(drafts, 'a', 'candidate', { photos: { part: 'two' } }, 'two');
  expect(await drafts.photo('one')).toBeUndefined();
});

test('a full disk stops no typing, and a photo that it refused goes with the next key press', async () => {
  const tablet = newTablet();
  const drafts = await tablet.start();
  tablet.failures = 2;
  expect(await put(drafts, 'a', 'report', { photos: ['one'] }, 'one')).toBe(false);
  expect(drafts.named('report')).toHaveLength(1);
  expect(await drafts.photo('one')).toBeDefined();
  await put(drafts, 'a', 'report', { note: 'D', photos: ['one'] });
  expect(await (await tablet.start()).photo('one')).toBeDefined();
});

test('a write that is tried again does not bring back what was saved meanwhile', async () => {
  const tablet = newTablet();
  const drafts = await tablet.start();
  tablet.failures = 1;
  await Promise.all([put(drafts, 'a', 'report', { note: 'D' }), put(drafts, 'a', 'report')]);
  expect((await tablet.start()).all()).toEqual([]);
});

test('a change wakes only those who follow its name, here and in another tab', async () => {
  const tablet = newTablet();
  const [drafts, otherTab] = [await tablet.start(), await tablet.start()];
  const woken: string[] = [];
  for (const name of ['one', 'two']) drafts.subscribe(() => woken.push(name), name);
  await put(drafts, 'a', 'one', { typed: '6' });
  expect(woken).toEqual(['one']);
  await expect.poll(otherTab.all).toEqual(drafts.all());
  await put(otherTab, 'a', 'one');
  await expect.poll(drafts.all).toEqual([]);
});

test("0.1.0's drafts come back, and its copy goes only once they are on disk", async () => {
  const item = JSON.stringify({
    'a/report/note': { atMs: 0, fields: { note: 'Drip' } },
    'a/task/1': { atMs: 0, fields: { open: true, sku: '', quantity: '1' } },
    'a/damaged': null,
  });
  const adopted = [{ operatorId: 'a', name: 'report/note', fields: { note: 'Drip' } }];
  const tablet = newTablet(item);
  tablet.failures = 2;
  expect((await tablet.start()).all()).toEqual(adopted);
  expect(tablet.oldItem).toBe(item);
  await tablet.start();
  expect(tablet.oldItem).toBeNull();
  expect((await tablet.start()).all()).toEqual(adopted);
});

test.each(['{', 'null'])("damage to 0.1.0's drafts, %s, does not stop the start", async (item) => {
  expect((await newTablet(item).start()).all()).toEqual([]);
});
