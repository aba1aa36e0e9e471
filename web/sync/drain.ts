import { sendPhoto } from '../../shared/photos/api.ts';
import { call } from '../api/call.ts';
import type { Link, PhotoState } from '../store/database.ts';
import type { Entry } from '../store/entry.ts';
import { amendLink, readLink } from '../store/link.ts';
import { noteFailure } from '../store/outbox.ts';
import { notePhotoFailure, readPhotoBytes, unsentPhotos } from '../store/photos.ts';
import { storePhotoReceipt } from '../store/responses.ts';
import { readLocal } from '../store/store.ts';
import { BATCH_REQUESTS, nextBatch } from './batches.ts';
import { type DrainDeps, exchange } from './exchange.ts';
import { WORK_OFFLINE } from './work-offline.ts';

export { WORK_OFFLINE };

/** So that a server which fails every request is not sent the whole outbox one by one. */
const MAX_NEW_FAILURES = 20;

export interface DrainOptions {
  /** Sends although "Work offline" is on. */
  force?: boolean;
  /** Starts with an empty call, which is cheap where there is probably no signal. */
  probe?: boolean;
  batchRequests?: number;
}

/** `stuck`: the server answers, but something keeps failing and stays in the outbox. */
export type DrainResult = 'sent' | 'stuck' | 'unreachable' | 'refused' | 'held' | 'not_enrolled';

async function upload(
  { store, fetch, onSending }: DrainDeps,
  link: Link,
  photo: PhotoState,
): Promise<boolean> {
  const { sha256 } = photo;
  const body = new Uint8Array((await readPhotoBytes(store, sha256)) ?? new ArrayBuffer(0));
  const input = {
    params: { sha256 },
    query: { cursor: link.cursor ?? undefined },
    body,
    token: link.token,
    fetch,
  };
  onSending?.([sha256]);
  try {
    const receipt = await call(sendPhoto, input).catch(() => undefined);
    if (receipt?.sha256 !== sha256) return false;
    await storePhotoReceipt(store, link, photo, receipt.cursor ?? link.cursor);
    return true;
  } finally {
    onSending?.([]);
  }
}

/**
 * Sends all that is waiting and pulls all that is new, for the page and the service worker alike
 * (T6). It may die at any point, or run beside another drain, and nothing is lost or doubled.
 */
export async function drain(deps: DrainDeps, options: DrainOptions = {}): Promise<DrainResult> {
  const { store } = deps;
  const fullBatch = options.batchRequests ?? BATCH_REQUESTS;
  /** The hashes of what has failed alone in this drain. */
  const failed = new Set<string>();
  let limit = fullBatch;
  let probing = options.probe ?? false;
  let caughtUp = false;
  /** What failed last. It is blamed only once an empty call has shown that the server is there. */
  let blame: (() => Promise<void>) | undefined;
  let newFailures = 0;

  async function passOver(item: Entry | PhotoState): Promise<void> {
    failed.add(item.sha256);
    if (!item.failures) newFailures++;
    limit = fullBatch;
    await ('request' in item ? noteFailure(store, item) : notePhotoFailure(store, item.sha256));
  }

  async function isHeld(): Promise<boolean> {
    return !options.force && !!(await readLocal(store, WORK_OFFLINE));
  }

  async function fullBatchAfter(link: Link, batch: Entry[]): Promise<Entry[]> {
    const last = batch.at(-1);
    if (!last || (await isHeld())) return [];
    const next = await nextBatch(store, link, fullBatch, failed, last.position);
    return next.length === fullBatch ? next : [];
  }

  while (newFailures < MAX_NEW_FAILURES) {
    const link = await readLink(store);
    if (!link) return 'not_enrolled';
    if (await isHeld()) return 'held';

    const batch = probing ? [] : await nextBatch(store, link, limit, failed);
    // A tablet enrolled again in mid-drain has yet to make contact, however far the drain had got.
    if (batch.length === 0 && caughtUp && link.lastContact && !probing) {
      // Photos go behind answers, one at a time, so that a new answer never waits for a backlog.
      const photo = (await unsentPhotos(store, link.siteId)).find(
        ({ sha256 }) => !failed.has(sha256),
      );
      if (!photo) return failed.size > 0 ? 'stuck' : 'sent';
      probing = !(await upload(deps, link, photo));
      blame = probing ? () => passOver(photo) : undefined;
      continue;
    }

    // Signal may last seconds, so a backlog goes before news, unless the replica has yet to be built.
    const isBacklog = batch.length === fullBatch && link.caughtUpSeq > 0;
    const following = (sent: Entry[]): Promise<Entry[]> => fullBatchAfter(link, sent);
    const result = await exchange(deps, link, batch, isBacklog ? following : undefined);
    if (result.tag === 'refused') {
      await amendLink(store, result.link, { refused: true });
      return 'refused';
    }
    if (result.tag === 'failed') {
      const [first] = result.batch;
      if (!first) return 'unreachable';
      probing = true;
      limit = Math.ceil(result.batch.length / 2);
      blame = result.batch.length === 1 ? () => passOver(first) : undefined;
      continue;
    }

    if (result.tag === 'disk_full') {
      // These stay unsent, for want of their receipts, but the rest should reach the server too.
      for (const { sha256 } of result.batch) failed.add(sha256);
      continue;
    }

    await blame?.();
    blame = undefined;
    probing = false;
    caughtUp = result.tag === 'stored' && !result.more;
    if (result.tag !== 'stored') continue;
    if (result.reset) failed.clear();
    for (const entry of result.unanswered) await passOver(entry);
  }
  return 'stuck';
}
