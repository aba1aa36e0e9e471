import type { SyncRequest } from '../../shared/protocol/request.ts';
import type { Receipt } from '../../shared/sync/receipt.ts';
import type { Stamp } from '../../shared/sync/stamp.ts';
import type { StoredRequest, WriteTx } from './database.ts';
import { asUnsent, type Entry, seal, unseal } from './entry.ts';
import { putLink } from './link.ts';
import { addPhotos, type Photo } from './photos.ts';
import type { Store } from './store.ts';

export const MAX_UNSENT = 50_000;
const SCAN_PAGE = 500;
const GLIMPSE_PAGE = 2500;

export class OutboxFull extends Error {}

/**
 * What is being given back after a restore does not count. Counting walks the whole store, so it is done
 * only when the span of keys could be over the limit.
 */
async function isOverfull(tx: WriteTx, newest: number): Promise<boolean> {
  const outbox = tx.objectStore('outbox');
  const oldest = (await outbox.getKey(IDBKeyRange.lowerBound(0))) ?? newest;
  if (newest - oldest < MAX_UNSENT) return false;
  const { resentUpTo = 0 } = (await tx.objectStore('link').get('link')) ?? {};
  if (newest - resentUpTo <= MAX_UNSENT) return false;
  return (await outbox.count(IDBKeyRange.lowerBound(resentUpTo, true))) > MAX_UNSENT;
}

/** Saves requests with the photos they name, all or none. When this resolves, they are on disk (T2). */
export async function saveRequests(
  store: Store,
  siteId: string,
  requests: SyncRequest[],
  photos: Photo[] = [],
): Promise<Entry[]> {
  const sealed = await Promise.all(
    requests.map(async (request) => ({ request, record: await seal(siteId, request) })),
  );
  const saved = await store.write(['outbox', 'photos', 'photoBytes', 'link'], async (tx) => {
    const entries = await Promise.all(
      sealed.map(async ({ request, record }) => ({
        ...record,
        request,
        position: await tx.objectStore('outbox').add(record),
      })),
    );
    if (await isOverfull(tx, entries.at(-1)?.position ?? 0)) throw new OutboxFull();
    return { entries, photos: await addPhotos(tx, siteId, photos) };
  });
  store.announce({ tag: 'delta', ...saved });
  return saved.entries;
}

async function setAside(store: Store, positions: number[]): Promise<void> {
  await store.write(['outbox', 'setAside', 'link'], async (tx) => {
    // A new revision tells the page even if this worker dies before it can announce the commit.
    const link = await tx.objectStore('link').get('link');
    if (link) await putLink(tx, link);
    for (const position of positions) {
      const found = await tx.objectStore('outbox').openCursor(position);
      if (!found) continue;
      await tx.objectStore('setAside').put(found.value, position);
      await found.delete();
    }
  });
  store.announce({ tag: 'reload' });
}

/** The outbox's records after a position, a page at a time. */
async function* pagesAfter(
  store: Store,
  afterPosition: number,
  firstPage: number,
): AsyncGenerator<[position: number, record: StoredRequest | undefined][]> {
  for (let after = afterPosition, page = firstPage; ; page = Math.max(page, SCAN_PAGE)) {
    const range = IDBKeyRange.lowerBound(after, true);
    const [positions, records] = await store.read(['outbox'], (tx) => {
      const outbox = tx.objectStore('outbox');
      return Promise.all([outbox.getAllKeys(range, page), outbox.getAll(range, page)]);
    });
    yield positions.map((position, index) => [position, records[index]]);
    if (positions.length < page) return;
    after = positions.at(-1) ?? after;
  }
}

/** The unsent requests, oldest first. One that cannot be read is set aside, and the rest go on (T8). */
export async function* unsentEntries(
  store: Store,
  isWanted: (entry: Entry) => boolean = () => true,
  firstPage = SCAN_PAGE,
  afterPosition = 0,
): AsyncGenerator<Entry> {
  for await (const page of pagesAfter(store, afterPosition, firstPage)) {
    const entries = await Promise.all(page.map(([position, record]) => unseal(position, record)));
    const unreadable = page.flatMap(([position], index) => (entries[index] ? [] : position));
    // On a full disk they stay where they are, and are passed over again next time.
    if (unreadable.length > 0) await setAside(store, unreadable).catch(() => {});
    for (const entry of entries) if (entry && isWanted(entry)) yield entry;
  }
}

/** A request that has not been checked against its hash. It may decide an order, and is never sent. */
export type Glimpse = Pick<Entry, 'position' | 'request' | 'resent'>;

/** A site's unsent requests, several times quicker than `unsentEntries`. */
export async function* glimpseUnsent(
  store: Store,
  siteId: string,
  afterPosition: number,
): AsyncGenerator<Glimpse[]> {
  for await (const page of pagesAfter(store, afterPosition, GLIMPSE_PAGE)) {
    yield page.flatMap(([position, record]) => {
      if (record?.siteId !== siteId) return [];
      try {
        return { position, resent: record.resent, request: JSON.parse(record.text) };
      } catch {
        return [];
      }
    });
  }
}

/** Those of these positions that are still unsent, and whole. */
export async function readUnsent(store: Store, positions: number[]): Promise<Entry[]> {
  const records = await store.read(['outbox'], (tx) =>
    Promise.all(positions.map((position) => tx.objectStore('outbox').get(position))),
  );
  const entries = await Promise.all(
    positions.map((position, index) => unseal(position, records[index])),
  );
  return entries.filter((entry) => entry !== undefined);
}

export function countUnsent(store: Store): Promise<number> {
  return store.read(['outbox'], (tx) => tx.objectStore('outbox').count());
}

export async function noteFailure(store: Store, entry: Entry): Promise<void> {
  const failures = (entry.failures ?? 0) + 1;
  const noted = await store.write(['outbox'], async (tx) => {
    const found = await tx.objectStore('outbox').openCursor(entry.position);
    return found?.update({ ...asUnsent(entry), failures });
  });
  if (noted) store.announce({ tag: 'delta', entries: [{ ...entry, failures }] });
}

/** The newest settled requests before a position, for the outbox screen. */
export async function readSettled(
  store: Store,
  limit: number,
  before = Infinity,
): Promise<Entry[]> {
  const records = await store.read(['settled'], async (tx) => {
    const page: [number, unknown][] = [];
    let cursor = await tx
      .objectStore('settled')
      .openCursor(IDBKeyRange.upperBound(before, true), 'prev');
    for (; cursor && page.length < limit; cursor = await cursor.continue())
      page.push([cursor.key, cursor.value]);
    return page;
  });
  const entries = await Promise.all(records.map(([position, record]) => unseal(position, record)));
  return entries.filter((entry) => entry !== undefined);
}

/** Undefined for a request that another tablet made. */
export async function findReceipt(
  store: Store,
  { requestId, seq }: Stamp,
): Promise<Receipt | undefined> {
  const found = await store.read(['settled'], (tx) =>
    tx.objectStore('settled').index('seq').getAll(seq),
  );
  return found.find(({ receipt }) => receipt.requestId === requestId)?.receipt;
}

export function readSetAside(store: Store): Promise<unknown[]> {
  return store.read(['setAside'], (tx) => tx.objectStore('setAside').getAll());
}
