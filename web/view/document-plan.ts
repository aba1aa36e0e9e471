import { isInUse, type PlantDocument } from '../../shared/documents/document.ts';
import { DOCUMENT_LIMITS } from '../../shared/documents/limits.ts';
import { DAY_MS } from '../../shared/time.ts';
import type { Held } from '../store/documents.ts';
import type { Mirror } from './mirror.ts';

/** A local setting: the ids of the documents that were last opened here, latest first. */
export const OPENED_DOCUMENTS = 'openedDocuments';
export const MAX_OPENED = 20;

/** A local setting: how much was held when the disk last turned out to be full. */
export const DOCUMENTS_FILLED = 'documentsFilled';
export interface Filled {
  bytes: number;
  atMs: number;
}

export function totalOf(held: Held): number {
  return [...held.values()].reduce((sum, bytes) => sum + bytes, 0);
}

/** The browser's estimate can be far too high, so a full disk is believed for a day. */
export async function roomForDocuments(mirror: Mirror, held: Held): Promise<number> {
  const estimate = await globalThis.navigator?.storage?.estimate?.().catch(() => undefined);
  const { quota = Infinity, usage = 0 } = estimate ?? {};
  const filled = mirror.local<Filled>(DOCUMENTS_FILLED);
  const isRecent = filled && Math.abs(Date.now() - filled.atMs) < DAY_MS;
  const free = Math.min(quota - usage + totalOf(held), isRecent ? filled.bytes : Infinity);
  const { tabletBytes, tabletSpareBytes } = DOCUMENT_LIMITS;
  return Math.min(tabletBytes, Math.max(free - tabletSpareBytes, free / 2));
}

/**
 * The documents that this tablet keeps: those marked to be kept first, then those last opened here, then
 * the smallest. One that does not fit is passed over. They are given in the order of fetching, in which
 * the one that an operator last opened comes first.
 */
export function planDocuments(mirror: Mirror, held: Held, roomBytes: number): PlantDocument[] {
  const opened = mirror.local<string[]>(OPENED_DOCUMENTS) ?? [];
  const recency = ({ id }: PlantDocument): number =>
    opened.includes(id) ? opened.indexOf(id) : opened.length;
  const ranked = mirror
    .rows('document')
    .filter(
      (each) => isInUse(each) && (!each.lost || held.get(each.file.sha256) === each.file.bytes),
    )
    .sort(
      (a, b) =>
        Number(!a.keepFirst) - Number(!b.keepFirst) ||
        recency(a) - recency(b) ||
        a.file.bytes - b.file.bytes ||
        (a.id < b.id ? -1 : 1),
    );

  const kept = new Set<string>();
  let left = roomBytes;
  for (const { file } of ranked) {
    if (kept.has(file.sha256) || file.bytes > left) continue;
    kept.add(file.sha256);
    left -= file.bytes;
  }
  const isLatest = ({ id }: PlantDocument): number => Number(id === opened[0]);
  return ranked
    .filter(({ file }) => kept.has(file.sha256))
    .sort((a, b) => isLatest(b) - isLatest(a));
}
