import type { OutboxFile } from '../../shared/protocol/api.ts';
import { type Entry, timesOf } from './entry.ts';
import { unsentEntries } from './outbox.ts';
import { readPhotoBytes, unsentPhotos } from './photos.ts';
import type { Store } from './store.ts';

function toBase64(bytes: ArrayBuffer): string {
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(''));
}

/** One site's unsent work, to be carried to its console by hand. The outbox keeps it too (T9). */
export async function readOutboxFile(
  store: Store,
  siteId: string,
  tablet: OutboxFile['tablet'],
): Promise<OutboxFile> {
  const entries: Entry[] = [];
  for await (const entry of unsentEntries(store)) if (entry.siteId === siteId) entries.push(entry);
  const file: OutboxFile = {
    format: 'shiftcheck-outbox/1',
    siteId,
    tablet,
    requests: entries.map(({ request }) => request),
    times: timesOf(entries),
    photos: {},
  };
  for (const { sha256 } of await unsentPhotos(store, siteId)) {
    const jpeg = await readPhotoBytes(store, sha256);
    if (jpeg) file.photos[sha256] = toBase64(jpeg);
  }
  return file;
}
