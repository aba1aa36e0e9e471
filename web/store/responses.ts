import { unwrap } from 'idb';
import { changesSchema, type SyncResponse } from '../../shared/protocol/api.ts';
import { isSealed, KEEP_SETTLED_MS } from '../../shared/protocol/given-back.ts';
import { FIRST_PROTOCOL } from '../../shared/protocol/protocol.ts';
import { type Change, childrenOf } from '../../shared/protocol/rows.ts';
import { clockAfterCall, type TimedCall } from '../../shared/sync/clock.ts';
import { DAY_MS } from '../../shared/time.ts';
import type { Link, Owed, PhotoState, SettledRequest, WriteTx } from './database.ts';
import type { Entry } from './entry.ts';
import { putLink, unmovedLink } from './link.ts';
import { noteGiven, pruneOwed } from './owed.ts';
import { prunePhotos } from './photos.ts';
import { REBUILT_STORES, startAfresh } from './start-afresh.ts';
import type { Store } from './store.ts';
import { pruneVersions } from './versions.ts';

/**
 * Settled work is dated by the later of the two clocks and pruned by the earlier, so that one wrong
 * clock cannot delete it early (C5).
 */
function laterOf({ tabletTimeMs, serverTimeMs }: NonNullable<Link['lastContact']>): number {
  return Math.max(tabletTimeMs, serverTimeMs);
}

function dayOf(atMs = 0): number {
  return Math.floor(atMs / DAY_MS);
}

function applyChange(tx: WriteTx, change: Change): Promise<unknown> {
  const replica = tx.objectStore('replica');
  if (change.row !== null) return replica.put(change);
  const children = childrenOf(change).map(({ type, prefix }) =>
    replica.delete(IDBKeyRange.bound([type, prefix], [type, `${prefix}\uffff`])),
  );
  return Promise.all([replica.delete([change.type, change.key]), ...children]);
}

/** The entries' positions as ranges without gaps, so that a batch usually needs one delete. */
function unbrokenRuns(entries: Entry[]): IDBKeyRange[] {
  const runs: [first: number, last: number][] = [];
  for (const { position } of entries) {
    const run = runs.at(-1);
    if (run?.[1] === position - 1) run[1] = position;
    else runs.push([position, position]);
  }
  return runs.map(([first, last]) => IDBKeyRange.bound(first, last));
}

/** Only a receipt with the request's own id and hash settles it (T5). */
async function settle(
  tx: WriteTx,
  batch: Entry[],
  { receipts, proofs }: SyncResponse,
  settledAtMs: number,
): Promise<Entry[]> {
  const byHash = new Map(receipts.map((receipt) => [receipt.sha256, receipt]));
  const proofOf = new Map(proofs?.map((proof, index) => [receipts[index], proof]));
  const settled = batch.flatMap((entry) => {
    const receipt = byHash.get(entry.sha256);
    return receipt?.requestId === entry.request.requestId ? [{ ...entry, receipt }] : [];
  });
  // A promise for each write would cost half as much again. One that fails still fails the commit.
  const withReceipts = unwrap(tx.objectStore('settled'));
  for (const { position, receipt, siteId, text, sha256 } of settled) {
    const proof = proofOf.get(receipt);
    const record: SettledRequest = { siteId, text, sha256, receipt, proof, settledAtMs };
    withReceipts.put(record, position);
  }
  await Promise.all(unbrokenRuns(settled).map((run) => tx.objectStore('outbox').delete(run)));
  return settled;
}

async function prune(tx: WriteTx, link: Link, settledBeforeMs: number): Promise<void> {
  const settled = tx.objectStore('settled');
  const old = await settled.index('age').getAllKeys(IDBKeyRange.upperBound(settledBeforeMs, true));
  await Promise.all([
    ...old.map((position) => settled.delete(position)),
    prunePhotos(tx, settledBeforeMs),
    pruneOwed(tx, link, settledBeforeMs),
  ]);
}

/** Joins a part of a page to the text that the tablet held when it sent the call. */
function withParts(
  { partial: held }: Link,
  { part, changes, more, reset }: SyncResponse,
): Pick<Link, 'partial'> & Pick<SyncResponse, 'changes'> {
  if (!part) return { changes, partial: more && !reset && changes.length === 0 ? held : undefined };
  const text = (held?.text ?? '').slice(0, part.offset) + part.text;
  return part.last
    ? { changes: changesSchema.parse(JSON.parse(text)) }
    : { changes: [], partial: { id: part.id, text } };
}

/**
 * Stores a response whole, in one commit, and gives the entries that it settled. If another
 * response has moved the cursor since `sent`, it stores nothing and gives undefined (T5).
 */
export async function storeResponse(
  store: Store,
  sent: Link,
  batch: Entry[],
  response: SyncResponse,
  { sentAtMs, heardAtMs }: Omit<TimedCall, 'serverTimeMs'>,
  given?: Owed[],
): Promise<Entry[] | undefined> {
  const { cursor, headSeq, more, reset, serverTimeMs } = response;
  const { changes, partial } = withParts(sent, response);
  const today = dayOf(serverTimeMs);
  const lastContact = { tabletTimeMs: heardAtMs, serverTimeMs };
  const stored = await store.write([...REBUILT_STORES, 'photoBytes'], async (tx) => {
    const before = await unmovedLink(tx, sent);
    if (!before) return undefined;
    const owing = reset
      ? await startAfresh(tx, before, sent.siteId)
      : given && { owes: await noteGiven(tx, sent.siteId, given, response) };

    // A 0.1.0 server, which names no protocol, would never send a pruned version again.
    const prunesVersions = !more && before.prunedOnDay !== today && !!response.protocol;
    const link = await putLink(tx, {
      ...before,
      ...owing,
      cursor,
      waitsFor: response.waitsFor,
      caughtUpSeq: more ? (reset ? 0 : before.caughtUpSeq) : headSeq,
      behind: more,
      partial,
      prunedOnDay: prunesVersions ? today : before.prunedOnDay,
      lastContact,
      clock: clockAfterCall(
        before.clock,
        { sentAtMs, serverTimeMs, heardAtMs },
        before.lastContact?.tabletTimeMs,
      ),
      serverProtocol: response.protocol ?? FIRST_PROTOCOL,
      name: response.tabletName ?? before.name,
      refused: false,
    });
    const firstToday = dayOf(before.lastContact?.serverTimeMs) !== today;
    const expiredAtMs = Math.min(serverTimeMs, heardAtMs) - KEEP_SETTLED_MS;
    if (firstToday) await prune(tx, link, expiredAtMs);
    const [entries] = await Promise.all([
      settle(tx, batch, response, laterOf(lastContact)),
      ...changes.map((change) => applyChange(tx, change)),
    ]);
    const pruned = prunesVersions && (await pruneVersions(tx, expiredAtMs));
    const replacesStandIn = link.standsIn && changes.some(({ type }) => isSealed(type));
    return { link, entries, rebuilt: reset || firstToday || pruned || replacesStandIn };
  });

  if (!stored) return undefined;
  const { link, entries, rebuilt } = stored;
  store.announce(rebuilt ? { tag: 'reload' } : { tag: 'delta', link, entries, changes });
  return entries;
}

/** From now on only the replica is shown, since the server has all that it wanted of this tablet. */
export async function endStandIns(store: Store, sent: Link): Promise<void> {
  await store.write(['link'], async (tx) => {
    const before = await unmovedLink(tx, sent);
    if (before?.revision !== sent.revision) return;
    await putLink(tx, { ...before, standsIn: false, lostSiteId: undefined });
  });
  store.announce({ tag: 'reload' });
}

/** Marks a photo as held by the server, under the same rule as `storeResponse`. */
export async function storePhotoReceipt(
  store: Store,
  sent: Link,
  photo: PhotoState,
  cursor: string | null,
): Promise<void> {
  const stored = await store.write(['link', 'photos'], async (tx) => {
    const before = await unmovedLink(tx, sent);
    if (!before?.lastContact) return undefined;
    const link = await putLink(tx, { ...before, cursor });
    const settled = { ...photo, failures: 0, settledAtMs: laterOf(before.lastContact) };
    await tx.objectStore('photos').put(settled);
    return { link, photos: [settled] };
  });
  store.announce({ tag: 'delta', ...stored });
}
