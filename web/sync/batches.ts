import { needsOf, TABLET_NEED } from '../../shared/protocol/needs.ts';
import { knowsKind } from '../../shared/protocol/protocol.ts';
import type { Link } from '../store/database.ts';
import type { Entry } from '../store/entry.ts';
import { unsentEntries } from '../store/outbox.ts';
import type { Store } from '../store/store.ts';

export const BATCH_REQUESTS = 500;
/** Zipped, a request and its receipt come to about a byte for every four characters of its text. */
const CHARACTERS_PER_BYTE = 4;
/** A million characters. At three bytes each, that is still inside the server's limit. */
export const BATCH_BYTES = 1_000_000 / CHARACTERS_PER_BYTE;
const SMALLEST_REQUEST_BYTES = 80;

export interface BatchLimit {
  requests: number;
  /** On the wire. A request that is larger by itself goes alone. */
  bytes: number;
}

export interface Batch {
  entries: Entry[];
  /** Other requests wait behind these. */
  more: boolean;
}

export function wireBytes(entries: Pick<Entry, 'text'>[]): number {
  return entries.reduce((sum, { text }) => sum + text.length, 0) / CHARACTERS_PER_BYTE;
}

/** Whether the server has said that it cannot judge this request yet (R4). */
export function mustWait(
  { request, resent }: Entry,
  { waitsFor }: Pick<Link, 'waitsFor'>,
): boolean {
  if (!waitsFor) return false;
  const needs = resent?.proof ? needsOf(request) : [TABLET_NEED, ...needsOf(request)];
  return needs.some((need) => waitsFor.includes(need));
}

export function isForServer(entry: Entry, link: Link): boolean {
  const { siteId, request } = entry;
  return (
    siteId === link.siteId && knowsKind(request.kind, link.serverProtocol) && !mustWait(entry, link)
  );
}

/** The first of these that fit. */
export async function fill(
  candidates: AsyncIterable<Entry> | Entry[],
  limit: BatchLimit,
): Promise<Batch> {
  const entries: Entry[] = [];
  let left = Math.min(limit.bytes, BATCH_BYTES);
  for await (const entry of candidates) {
    left -= wireBytes([entry]);
    if (entries.length >= limit.requests || (left < 0 && entries.length > 0))
      return { entries, more: true };
    entries.push(entry);
  }
  return { entries, more: false };
}

/** The oldest requests that `canGo`. It reads little more of the outbox than it gives. */
export function nextBatch(
  store: Store,
  limit: BatchLimit,
  canGo: (entry: Entry) => boolean,
  afterPosition = 0,
): Promise<Batch> {
  const wanted = Math.min(limit.requests, Math.ceil(limit.bytes / SMALLEST_REQUEST_BYTES)) + 1;
  return fill(unsentEntries(store, canGo, wanted, afterPosition), limit);
}
