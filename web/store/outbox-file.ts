import { canonicalJson, sha256 } from '../../shared/hash.ts';
import type { OutboxFile } from '../../shared/protocol/api.ts';
import { type GivenRow, SEALED_TYPES } from '../../shared/protocol/given-back.ts';
import type { Change } from '../../shared/protocol/rows.ts';
import type { PhotoState } from './database.ts';
import { asUnsent, type Entry, timesOf } from './entry.ts';
import { heardOfIn } from './heard-of.ts';
import { readSettled, unsentEntries } from './outbox.ts';
import { asOfMs, owedKey, readOwed } from './owed.ts';
import { readPhotoBytes, unsentPhotos } from './photos.ts';
import { isOwed, isWhole } from './stand-ins.ts';
import type { Store } from './store.ts';

/** A month's photos in one file would be more than a tablet can hold as text. */
export const PHOTOS_PER_FILE = 100;

type Whose = Pick<OutboxFile, 'siteId' | 'tablet'>;

function toBase64(bytes: ArrayBuffer): string {
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(''));
}

/** A file can be left lying about, and a PIN's hash gives the PIN away. */
async function withoutPin({ type, row, seal }: Change): Promise<GivenRow> {
  const pin = type === 'operator' && row && { pin: await sha256(canonicalJson(row.pin)) };
  return { type, row: { ...row, ...pin }, seal };
}

/** The rows that a site's work rests on: the replica's, and any later ones that are owed (R1). */
async function readRows(store: Store, siteId: string): Promise<GivenRow[]> {
  const [link, owed, ...replica] = await store.read(['link', 'replica'], (tx) =>
    Promise.all([
      tx.objectStore('link').get('link'),
      readOwed(tx),
      ...SEALED_TYPES.map((type) =>
        tx.objectStore('replica').getAll(IDBKeyRange.bound([type], [type, []])),
      ),
    ]),
  );
  const changes = [
    ...owed.filter((each) => each.siteId === siteId).map(({ row }) => row),
    ...(link?.siteId === siteId ? replica.flat().filter(isWhole) : []),
  ] as Change[];
  const inOrder = SEALED_TYPES.flatMap((type) =>
    changes.filter((change) => change.type === type).sort((a, b) => asOfMs(a) - asOfMs(b)),
  );
  const latest = new Map(inOrder.map((change) => [owedKey(change), change]));
  return Promise.all([...latest.values()].map(withoutPin));
}

async function fileOf(
  store: Store,
  whose: Whose,
  entries: Entry[],
  photos: PhotoState[],
): Promise<OutboxFile> {
  const file: OutboxFile = {
    format: 'shiftcheck-outbox/1',
    ...whose,
    requests: entries.map(({ request }) => request),
    times: timesOf(entries),
    rows: entries.length > 0 ? await readRows(store, whose.siteId) : undefined,
    photos: {},
  };
  for (const { sha256 } of photos) {
    const jpeg = await readPhotoBytes(store, sha256);
    if (jpeg) file.photos[sha256] = toBase64(jpeg);
  }
  return file;
}

async function unsentOf(store: Store, siteId: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const entry of unsentEntries(store)) if (entry.siteId === siteId) entries.push(entry);
  return entries;
}

/** One site's unsent work, to be carried to its console by hand. The outbox keeps it too (T9). */
export async function readOutboxFile(
  store: Store,
  siteId: string,
  tablet: OutboxFile['tablet'],
): Promise<OutboxFile> {
  const [entries, photos] = [await unsentOf(store, siteId), await unsentPhotos(store, siteId)];
  return fileOf(store, { siteId, tablet }, entries, photos);
}

/** All that the tablet holds of a site's work, for a server that has lost it. Part 0 has the requests. */
export async function readAllWork(store: Store, whose: Whose, part: number): Promise<OutboxFile> {
  const { siteId } = whose;
  const photos = (await store.read(['photos'], (tx) => tx.objectStore('photos').getAll()))
    .filter((photo) => photo.siteId === siteId)
    .sort((a, b) => a.createdAtMs - b.createdAtMs)
    .slice(part * PHOTOS_PER_FILE, (part + 1) * PHOTOS_PER_FILE);
  if (part > 0) return fileOf(store, whose, [], photos);

  // In this order, a request that is settled meanwhile is read twice rather than never.
  const unsent = await unsentOf(store, siteId);
  const settled = (await readSettled(store, Infinity))
    .filter((entry) => entry.siteId === siteId)
    .map((entry) => ({ ...entry, ...asUnsent(entry) }));
  const byPosition = new Map([...unsent, ...settled].map((entry) => [entry.position, entry]));
  const entries = [...byPosition.values()].sort((a, b) => a.position - b.position);
  const records = await store.read(['replica'], (tx) => tx.objectStore('replica').getAll());
  const changes = records.filter((each): each is Change => each.type !== 'owed' && isWhole(each));
  const earlier = records
    .filter(isOwed)
    .flatMap((each) => (each.siteId === siteId && each.row.type === 'heardOf' ? each.row.row : []));
  const heardOf = [...earlier, ...heardOfIn(changes, whose.tablet.id)];
  return { ...(await fileOf(store, whose, entries, photos)), heardOf };
}
