import { gt } from 'drizzle-orm';
import type { HeardOf } from '../../../shared/protocol/given-back.ts';
import type { Recovery } from '../../../shared/restores/api.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { type Decoded, readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Origin } from '../../core/sync/origin.ts';
import { storedReceipts } from '../../core/sync/receipts.ts';
import type { Db } from '../../platform/database.ts';

const MAX_NAMED = 100;

/** Logs those requests that a tablet had heard of and that the log lacks, once each (R7). */
export async function noteHeardOf(write: SiteWrite, heardOf: HeardOf[]): Promise<void> {
  if (heardOf.length === 0) return;
  const { tx, site, append } = write;
  const ids = heardOf.flatMap(({ requestIds }) => requestIds);
  const [closed] = (await readEvents(tx, site.id, ['site.recovered'])).slice(-1);
  const lost = await readEvents(tx, site.id, ['work.lost'], gt(log.seq, closed?.seq ?? 0));
  const known = new Set([
    ...(await storedReceipts(tx, site.id, ids)).map(({ requestId }) => requestId),
    ...lost.flatMap(({ data }) => data.requestIds),
  ]);
  for (const work of heardOf) {
    const requestIds = work.requestIds.filter((id) => !known.has(id));
    for (const id of requestIds) known.add(id);
    if (requestIds.length > 0)
      append({ type: 'work.lost', data: { ...work, atLeast: true, requestIds } });
  }
}

/** Counts those of a batch's receipts that are new since `afterSeq`, for requests that had one before. */
export function noteReturned(
  { append }: SiteWrite,
  { tablet, times }: Origin,
  receipts: Receipt[],
  afterSeq: number,
): void {
  if (!times || !tablet) return;
  const back = receipts.filter(({ seq, requestId }) => seq > afterSeq && times[requestId ?? '']);
  if (back.length === 0) return;
  const rejected = back.filter(({ outcome }) => outcome === 'rejected').length;
  const data = { name: tablet.name, accepted: back.length - rejected, rejected };
  append({ type: 'work.returned', data });
}

type Tally = Pick<Recovery, 'recovered' | 'rejected' | 'missing' | 'stillMissing'>;

/** What has come back and what has not, by request id (R7). */
export async function tallyWork(
  db: Db,
  siteId: string,
  lost: Decoded<'work.lost'>[],
  returned: Decoded<'work.returned'>[],
): Promise<Tally> {
  const ids = lost.flatMap(({ data }) => data.requestIds);
  const isApplied = new Map<string | null, boolean>();
  for (const { requestId, outcome } of await storedReceipts(db, siteId, ids))
    isApplied.set(requestId, isApplied.get(requestId) || outcome !== 'rejected');

  const groups = lost
    .map(({ data: { requestIds, ...work } }) => {
      return { ...work, count: requestIds.filter((id) => !isApplied.has(id)).length };
    })
    .filter(({ count }) => count > 0)
    .sort((a, b) => a.atMs - b.atMs);
  const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
  const applied = [...isApplied.values()].filter(Boolean).length;
  // Each count misses some: no id is known of what only its own tablet had, and a file tells of no receipt.
  const told = (field: 'accepted' | 'rejected'): number =>
    sum(returned.map(({ data }) => data[field]));
  return {
    recovered: Math.max(applied, told('accepted')),
    rejected: Math.max(isApplied.size - applied, told('rejected')),
    missing: sum(groups.map(({ count }) => count)),
    stillMissing: groups.slice(0, MAX_NAMED),
  };
}
