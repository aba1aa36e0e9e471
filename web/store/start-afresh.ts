import type { ResultOf } from '../../shared/api/endpoint.ts';
import type { enrolDevice } from '../../shared/devices/api.ts';
import type { Link, StoredRequest, WriteTx } from './database.ts';
import { asUnsent, isOfAnotherSite } from './entry.ts';
import { putLink } from './link.ts';
import { emptyReplica, renewOwed } from './owed.ts';
import { unsettlePhotos } from './photos.ts';
import type { Store } from './store.ts';

export const REBUILT_STORES = ['link', 'outbox', 'settled', 'replica', 'photos'] as const;

/** Gives the last position that it put back. */
async function unsettleRequests(tx: WriteTx, siteId: string): Promise<number | undefined> {
  const settled = tx.objectStore('settled');
  const [positions, records] = await Promise.all([settled.getAllKeys(), settled.getAll()]);
  let last: number | undefined;
  await Promise.all(
    positions.flatMap((position, index) => {
      const record = records[index];
      if (isOfAnotherSite(record, siteId)) return [];
      last = position;
      // A damaged record goes back as it is, to be set aside when it is read.
      const unsent =
        typeof record?.text === 'string' ? asUnsent(record) : (record as StoredRequest);
      return [tx.objectStore('outbox').put(unsent, position), settled.delete(position)];
    }),
  );
  return last;
}

async function moveWork(tx: WriteTx, fromId: string, siteId: string): Promise<void> {
  for (const name of ['outbox', 'settled', 'photos', 'replica'] as const) {
    const store = tx.objectStore(name);
    const [keys, records] = await Promise.all([store.getAllKeys(), store.getAll()]);
    await Promise.all(
      records.flatMap((record, index) =>
        (record as { siteId?: string } | null)?.siteId === fromId
          ? store.put({ ...record, siteId } as never, store.keyPath ? undefined : keys[index])
          : [],
      ),
    );
  }
}

/**
 * Empties the replica and marks a site's settled work unsent. They share a commit because a crash
 * between the two would forget that the server may have lost that work (T11). It gives what the link
 * must remember of that.
 */
export async function startAfresh(
  tx: WriteTx,
  before: Link | undefined,
  siteId: string,
  takesFormerWork = false,
): Promise<Pick<Link, 'owes' | 'standsIn' | 'afreshAt' | 'resentUpTo'>> {
  await emptyReplica(tx, before);
  if (before && takesFormerWork && before.siteId !== siteId)
    await moveWork(tx, before.siteId, siteId);
  const [resentUpTo = 0, owes] = await Promise.all([
    unsettleRequests(tx, siteId),
    renewOwed(tx, siteId),
    unsettlePhotos(tx, siteId),
  ]);
  return {
    ...(owes && { owes, standsIn: true }),
    afreshAt: before?.revision,
    resentUpTo: Math.max(resentUpTo, before?.resentUpTo ?? 0),
  };
}

/**
 * Keeps the outbox (T9). Work made for another site stays too, and is not sent to this one unless the
 * server has lost that site.
 */
export async function saveEnrolment(
  store: Store,
  { takesFormerWork, ...enrolment }: ResultOf<typeof enrolDevice>,
): Promise<void> {
  await store.write([...REBUILT_STORES], async (tx) => {
    const before = await tx.objectStore('link').get('link');
    const { revision = 0, clock } = before ?? {};
    const afresh = await startAfresh(tx, before, enrolment.siteId, takesFormerWork);
    const formerId = takesFormerWork ? (before?.lostSiteId ?? before?.siteId) : undefined;
    await putLink(tx, {
      ...{ ...enrolment, revision, clock, cursor: null, caughtUpSeq: 0, ...afresh },
      ...(formerId && formerId !== enrolment.siteId && { lostSiteId: formerId }),
    });
  });
  store.announce({ tag: 'reload' });
}
