import { canonicalJson, sha256 } from '../../shared/hash.ts';
import type { RequestKind, SyncRequest } from '../../shared/protocol/request.ts';
import type { RequestTime } from '../../shared/sync/clock.ts';
import type { Receipt } from '../../shared/sync/receipt.ts';
import type { StoredRequest } from './database.ts';

/** A stored request that has been read and found whole. */
export interface Entry<Kind extends RequestKind = RequestKind> extends StoredRequest {
  /** Its place in the order in which this tablet made its requests. */
  position: number;
  request: SyncRequest<Kind>;
  receipt?: Receipt;
}

export async function seal(siteId: string, request: SyncRequest): Promise<StoredRequest> {
  const text = canonicalJson(request);
  return { siteId, text, sha256: await sha256(text) };
}

/** Only the hash decides, so a kind that a newer version of the app wrote is still sent. */
export async function unseal(position: number, record: unknown): Promise<Entry | undefined> {
  const stored = record as Partial<StoredRequest> | null | undefined;
  if (typeof stored?.text !== 'string' || typeof stored.siteId !== 'string') return undefined;
  if ((await sha256(stored.text)) !== stored.sha256) return undefined;
  return { ...(stored as StoredRequest), position, request: JSON.parse(stored.text) };
}

/** Drops the receipt and the count of failures, and keeps its time (C3) and its proof (R6). */
export function asUnsent(
  record: StoredRequest & { receipt?: Receipt; proof?: string },
): StoredRequest {
  const { siteId, text, sha256, receipt, proof } = record;
  const resent =
    record.resent ??
    (receipt && receipt.outcome !== 'rejected' ? { time: receipt.time, proof } : undefined);
  return { siteId, text, sha256, ...(resent && { resent }) };
}

/** What goes with a batch so that sending it again changes no time (C3). */
export function timesOf(entries: Entry[]): Record<string, RequestTime> | undefined {
  const times = entries.flatMap(({ resent, request: { requestId, createdAtMs } }) =>
    resent ? [[requestId, resent.time ?? { atMs: createdAtMs }] as const] : [],
  );
  return times.length > 0 ? Object.fromEntries(times) : undefined;
}

/** A record too damaged to say whose it is counts as this site's. */
export function isOfAnotherSite(record: unknown, siteId: string | undefined): boolean {
  const named = (record as Partial<StoredRequest> | null | undefined)?.siteId;
  return typeof named === 'string' && named !== siteId;
}
