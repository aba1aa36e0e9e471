import type { Link, ReadTx, WriteTx } from './database.ts';
import type { Store } from './store.ts';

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

export async function amendLink(store: Store, sent: Link, change: Partial<Link>): Promise<void> {
  const link = await store.write(['link'], async (tx) => {
    const before = await unmovedLink(tx, sent);
    return before && putLink(tx, { ...before, ...change });
  });
  store.announce({ tag: 'delta', link });
}
