import type { Enrolment } from '../../shared/devices/api.ts';
import type { Link, ReadTx, StoredRequest, WriteTx } from './database.ts';
import { asUnsent, isOfAnotherSite } from './entry.ts';
import { unsettlePhotos } from './photos.ts';
import type { Store } from './store.ts';

export const REBUILT_STORES = ['link', 'outbox', 'settled', 'replica', 'photos'] as const;

export function readLink(store: Store): Promise<Link | undefined> {
  return store.read(['link'], (tx) => tx.objectStore('link').get('link'));
}

/** The link, unless its enrolment or cursor has changed since a call was sent with it (T5). */
export async function unmovedLink(tx: ReadTx, sent: Link): Promise<Link | undefined> {
  const link = await tx.objectStore('link').get('link');
  return link?.deviceId === sent.deviceId && link.cursor === sent.cursor ? link : undefined;
}

export async function putLink(tx: WriteTx, changed: Link): Promise<Link> {
  const link = { ...changed, revision: changed.revision + 1 };
  await tx.objectStore('link').put(link, 'link');
  return link;
}

/**
 * Empties the replica and marks a site's settled work unsent. They share a commit because a crash
 * between the two would forget that the server may have lost that work (T11).
 */
export async function startAfresh(tx: WriteTx, siteId: string): Promise<void> {
  const settled = tx.objectStore('settled');
  const [positions, records] = await Promise.all([settled.getAllKeys(), settled.getAll()]);
  await Promise.all([
    ...positions.flatMap((position, index) => {
      const record = records[index];
      if (isOfAnotherSite(record, siteId)) return [];
      // A damaged record goes back as it is, to be set aside when it is read.
      const unsent =
        typeof record?.text === 'string' ? asUnsent(record) : (record as StoredRequest);
      return [tx.objectStore('outbox').put(unsent, position), settled.delete(position)];
    }),
    tx.objectStore('replica').clear(),
    unsettlePhotos(tx, siteId),
  ]);
}

/** Keeps the outbox (T9). Work made for another site stays too, and is not sent to this one. */
export async function saveEnrolment(store: Store, enrolment: Enrolment): Promise<void> {
  await store.write([...REBUILT_STORES], async (tx) => {
    const { revision = 0, clock } = (await tx.objectStore('link').get('link')) ?? {};
    await startAfresh(tx, enrolment.siteId);
    await putLink(tx, { ...enrolment, revision, clock, cursor: null, caughtUpSeq: 0 });
  });
  store.announce({ tag: 'reload' });
}

export async function amendLink(store: Store, sent: Link, change: Partial<Link>): Promise<void> {
  const link = await store.write(['link'], async (tx) => {
    const before = await unmovedLink(tx, sent);
    return before && putLink(tx, { ...before, ...change });
  });
  store.announce({ tag: 'delta', link });
}
