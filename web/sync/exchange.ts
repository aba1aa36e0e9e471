import { Problem } from '../../shared/api/problems.ts';
import { type SyncResponse, sync } from '../../shared/sync/api.ts';
import { PROTOCOL } from '../../shared/sync/protocol.ts';
import { call, type Fetch } from '../api/call.ts';
import { isDiskFull, type Link } from '../store/database.ts';
import { type Entry, timesOf } from '../store/entry.ts';
import { countUnsent } from '../store/outbox.ts';
import { storeResponse } from '../store/responses.ts';
import type { Store } from '../store/store.ts';

const SYNC_TIMEOUT_MS = 15_000;

export interface DrainDeps {
  store: Store;
  now(): number;
  fetch?: Fetch;
  /** Told the hashes of the requests or the photo in flight, and then an empty list. */
  onSending?(hashes: string[]): void;
}

/** One call: the link as it stands when the call before has been stored, and what goes in it. */
interface Leg {
  link: Link;
  batch: Entry[];
  /** How many requests wait behind the batch. */
  unsent: number;
}

type Reply = (SyncResponse & { sentAtMs: number; heardAtMs: number }) | 'failed' | 'refused';

type Outcome =
  | { tag: 'failed' | 'refused' | 'overtaken' | 'disk_full' }
  | { tag: 'stored'; unanswered: Entry[]; more: boolean; reset: boolean };

function send({ now, fetch }: DrainDeps, leg: Leg, receiptsOnly: boolean): Promise<Reply> {
  const { link, batch, unsent } = leg;
  const requests = batch.map((entry) => entry.request);
  const sentAtMs = now();
  const body = {
    protocol: PROTOCOL,
    cursor: link.cursor,
    requests,
    times: timesOf(batch),
    sentAtMs,
    unsent,
    receiptsOnly,
  };
  return call(sync, { body, token: link.token, timeoutMs: SYNC_TIMEOUT_MS, fetch }).then(
    (response) => ({ ...response, sentAtMs, heardAtMs: now() }),
    (error: unknown) =>
      error instanceof Problem && error.code === 'unknown_tablet' ? 'refused' : 'failed',
  );
}

async function keep({ store }: DrainDeps, { link, batch }: Leg, reply: Reply): Promise<Outcome> {
  if (typeof reply === 'string') return { tag: reply };
  try {
    const settled = await storeResponse(store, link, batch, reply, reply);
    if (!settled) return { tag: 'overtaken' };
    const answered = new Set(settled.map((entry) => entry.position));
    const unanswered = reply.reset ? [] : batch.filter((entry) => !answered.has(entry.position));
    return { tag: 'stored', unanswered, more: reply.more, reset: reply.reset };
  } catch (error) {
    if (batch.length === 0 || !isDiskFull(error)) throw error;
    return { tag: 'disk_full' };
  }
}

function legAfter({ link, unsent }: Leg, reply: Reply, batch: Entry[]): Leg | undefined {
  if (typeof reply === 'string' || reply.reset || batch.length === 0) return undefined;
  const behind = Math.max(0, unsent - batch.length);
  return { link: { ...link, cursor: reply.cursor }, batch, unsent: behind };
}

/**
 * Sends a batch and stores the response. Given `following`, it asks only for receipts, and sends
 * each further batch while the response before it is being stored. That batch carries the
 * response's cursor, so its own response is stored only if that one was (T5). It tells of the last
 * batch, or of the first with which anything went wrong.
 */
export async function exchange(
  deps: DrainDeps,
  link: Link,
  batch: Entry[],
  following?: (batch: Entry[]) => Promise<Entry[]>,
): Promise<Leg & Outcome> {
  const { store, onSending } = deps;
  const hashesOf = (entries: Entry[]): string[] => entries.map((entry) => entry.sha256);
  let leg = { link, batch, unsent: Math.max(0, (await countUnsent(store)) - batch.length) };
  onSending?.(hashesOf(batch));
  try {
    let replying = send(deps, leg, following !== undefined);
    for (;;) {
      const [reply, nextBatch = []] = await Promise.all([replying, following?.(leg.batch)]);
      const next = legAfter(leg, reply, nextBatch);
      if (next) {
        replying = send(deps, next, true);
        onSending?.(hashesOf([...leg.batch, ...next.batch]));
      }
      const outcome = await keep(deps, leg, reply);
      const wentWell = outcome.tag === 'stored' && outcome.unanswered.length === 0;
      if (!next || !wentWell) return { ...leg, ...outcome };
      leg = next;
    }
  } finally {
    onSending?.([]);
  }
}
