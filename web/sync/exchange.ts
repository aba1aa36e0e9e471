import { type SyncResponse, sync } from '../../shared/protocol/api.ts';
import { TABLET_NEED } from '../../shared/protocol/needs.ts';
import { FIRST_PROTOCOL, PROTOCOL } from '../../shared/protocol/protocol.ts';
import type { Link } from '../store/database.ts';
import { type Entry, timesOf } from '../store/entry.ts';
import { isDiskFull } from '../store/make-room.ts';
import { countUnsent } from '../store/outbox.ts';
import { storeResponse } from '../store/responses.ts';
import { mustWait, wireBytes } from './batches.ts';
import type { Gift } from './give-back.ts';
import { SMALL_BYTES } from './pace.ts';
import type { Sender } from './sender.ts';
import { type Failure, type Line, transfer } from './transfer.ts';

/** Rows zip to about a sixth of their JSON. */
const ROW_BYTES_PER_BYTE = 6;

interface Call {
  /** As it will be once the previous call's response has been stored. */
  link: Link;
  batch: Entry[];
  /** How many requests wait behind the batch. */
  unsent: number;
  gift?: Gift;
}

type Reply = (SyncResponse & { sentAtMs: number; heardAtMs: number }) | Failure;

type Outcome =
  | { tag: Failure | 'overtaken' | 'disk_full' }
  | { tag: 'stored'; unanswered: Entry[]; more: boolean; reset: boolean };

/** 0.1.0 takes a photo only whole, and gives pages of a size that it chooses. */
export function takesParts({ serverProtocol = FIRST_PROTOCOL }: Link): boolean {
  return serverProtocol > FIRST_PROTOCOL;
}

function proofsOf({ link, batch }: Call): Record<string, string> | undefined {
  if (!link.waitsFor?.includes(TABLET_NEED)) return undefined;
  return Object.fromEntries(
    batch.map(({ request, resent }) => [request.requestId, resent?.proof ?? '']),
  );
}

async function send(sender: Sender & Line, call: Call, receiptsOnly: boolean): Promise<Reply> {
  const { now, pace } = sender;
  const { link, batch, unsent, gift } = call;
  const isPull = batch.length === 0 && !gift;
  const bytes = wireBytes(batch) + (gift?.bytes ?? 0);
  // Receipts are stored with their page, so they never wait for a large one.
  const pageBytes = isPull ? pace.bytes('down') : Math.min(pace.bytes('down'), SMALL_BYTES);
  const sentAtMs = now();
  const body = {
    protocol: PROTOCOL,
    cursor: link.cursor,
    requests: batch.map((entry) => entry.request),
    times: timesOf(batch),
    sentAtMs,
    unsent,
    receiptsOnly,
    pageBytes: pageBytes * ROW_BYTES_PER_BYTE,
    partHeld: link.partial && { id: link.partial.id, length: link.partial.text.length },
    waitsFor: link.waitsFor,
    proofs: proofsOf(call),
    givenBack: gift?.body,
  };
  const answer = await transfer(sender, sync, { body, token: link.token }, bytes);
  if (typeof answer === 'string') return answer;
  if (isPull) pace.answered('down', answer.length / ROW_BYTES_PER_BYTE, answer);
  else pace.answered('up', bytes, answer);
  return { ...answer.result, sentAtMs, heardAtMs: now() };
}

async function storeReply(
  { store }: Sender,
  { link, batch, gift }: Call,
  reply: Reply,
): Promise<Outcome> {
  if (typeof reply === 'string') return { tag: reply };
  try {
    const settled = await storeResponse(store, link, batch, reply, reply, gift?.owed);
    if (!settled) return { tag: 'overtaken' };
    const answered = new Set(settled.map((entry) => entry.position));
    const unanswered = reply.reset
      ? []
      : batch.filter((entry) => !answered.has(entry.position) && !mustWait(entry, reply));
    return { tag: 'stored', unanswered, more: reply.more, reset: reply.reset };
  } catch (error) {
    if ((batch.length === 0 && !gift) || !isDiskFull(error)) throw error;
    return { tag: 'disk_full' };
  }
}

function callAfter({ link, unsent }: Call, reply: Reply, batch: Entry[]): Call | undefined {
  if (typeof reply === 'string' || reply.reset || batch.length === 0) return undefined;
  const behind = Math.max(0, unsent - batch.length);
  return {
    link: { ...link, cursor: reply.cursor, waitsFor: reply.waitsFor },
    batch,
    unsent: behind,
  };
}

export interface Exchange {
  batch: Entry[];
  receiptsOnly: boolean;
  gift?: Gift;
  following?(batch: Entry[]): Promise<Entry[]>;
}

/**
 * Sends a batch and stores the response. Given `following`, it sends each further batch while the
 * response before it is being stored, for as long as the link keeps up. That batch carries the
 * response's cursor, so its own response is stored only if that one was (T5). It returns the outcome
 * of the last batch, or of the first that went wrong.
 */
export async function exchange(
  sender: Sender & Line,
  link: Link,
  { batch, receiptsOnly, gift, following }: Exchange,
): Promise<Call & Outcome> {
  const { store, pace, onSending } = sender;
  const hashesOf = (entries: Entry[]): string[] => entries.map((entry) => entry.sha256);
  const unsent = Math.max(0, (await countUnsent(store)) - batch.length);
  let call: Call = { link, batch, unsent, gift };
  onSending?.(hashesOf(batch));
  let replying = send(sender, call, receiptsOnly);
  for (;;) {
    const [reply, nextBatch = []] = await Promise.all([replying, following?.(call.batch)]);
    const next = wireBytes(nextBatch) <= pace.bytes('up') && callAfter(call, reply, nextBatch);
    if (next) {
      replying = send(sender, next, true);
      onSending?.(hashesOf([...call.batch, ...next.batch]));
    }
    const outcome = await storeReply(sender, call, reply);
    const wentWell = outcome.tag === 'stored' && outcome.unanswered.length === 0;
    if (!next || !wentWell) return { ...call, ...outcome };
    call = next;
  }
}
