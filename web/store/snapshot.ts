import type { Change } from '../../shared/protocol/rows.ts';
import type { Link, PhotoState, ReadTx } from './database.ts';
import { type Entry, isOfAnotherSite, unseal } from './entry.ts';
import { amendLink } from './link.ts';
import { isWhole, withStandIns } from './stand-ins.ts';
import type { Store } from './store.ts';

/** All that the screens are drawn from, as it stood at one moment. */
export interface Snapshot {
  link: Link | undefined;
  changes: Change[];
  /** Unsent requests, rejected ones, and settled ones that the replica has yet to catch up with. */
  entries: Entry[];
  photos: PhotoState[];
  /** Records that cannot be read, whether or not they have been set aside yet. */
  unreadable: number;
  local: Map<string, unknown>;
  /** A damaged row was left out, and no rebuild of the replica is due yet. */
  awaitsRepair?: boolean;
}

/** No log holds this cursor, so the next sync rebuilds the replica. */
const DAMAGED = 'damaged';

async function keyed<Key>(
  source: { getAllKeys(query?: never): Promise<Key[]>; getAll(query?: never): Promise<unknown[]> },
  query?: IDBKeyRange,
): Promise<[Key, unknown][]> {
  const [keys, values] = await Promise.all([
    source.getAllKeys(query as never),
    source.getAll(query as never),
  ]);
  return keys.map((key, index) => [key, values[index]]);
}

async function readRecords(tx: ReadTx, link: Link | undefined): Promise<Map<number, unknown>> {
  const settled = tx.objectStore('settled');
  const [unsent, ...withReceipts] = await Promise.all([
    keyed(tx.objectStore('outbox')),
    keyed(settled.index('seq'), IDBKeyRange.lowerBound(link?.caughtUpSeq ?? 0, true)),
    keyed(settled.index('rejection')),
  ]);
  const ours = withReceipts.flat().filter(([, record]) => !isOfAnotherSite(record, link?.siteId));
  return new Map([...unsent, ...ours].sort(([a], [b]) => a - b));
}

export async function readSnapshot(store: Store): Promise<Snapshot> {
  const [link, records, changes, photos, setAside, local] = await store.read(
    ['link', 'outbox', 'settled', 'replica', 'photos', 'setAside', 'local'],
    (tx) => {
      const reading = tx.objectStore('link').get('link');
      return Promise.all([
        reading,
        reading.then((link) => readRecords(tx, link)),
        tx.objectStore('replica').getAll(),
        tx.objectStore('photos').getAll(),
        tx.objectStore('setAside').count(),
        keyed(tx.objectStore('local')),
      ]);
    },
  );

  const read = await Promise.all(
    [...records].map(([position, record]) => unseal(position, record)),
  );
  const entries = read.filter((entry) => entry !== undefined);
  const whole = changes.filter(isWhole);
  const awaitsRepair = link && whole.length < changes.length && link.cursor !== DAMAGED;
  // Until the rebuild, the rest of the replica serves. If this write fails, the next read repeats it.
  if (awaitsRepair) await amendLink(store, link, { cursor: DAMAGED }).catch(() => {});
  return {
    link,
    changes: withStandIns(whole, link),
    entries,
    photos,
    unreadable: setAside + read.length - entries.length,
    local: new Map(local),
    awaitsRepair,
  };
}
