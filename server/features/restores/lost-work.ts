import { gt } from 'drizzle-orm';
import type { EventData } from '../../../shared/events/catalogue.ts';
import type { LostWork, Recovery } from '../../../shared/restores/api.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { type Decoded, readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Origin } from '../../core/sync/origin.ts';
import { storedReceipts } from '../../core/sync/receipts.ts';
import type { Db } from '../../platform/database.ts';

const MAX_NAMED = 100;

/** Logs those of these requests that the log lacks, once each (R7). */
export async function noteMissing(
  write: SiteWrite,
  heardOf: EventData<'work.lost'>[],
): Promise<void> {
  const { tx, site, append } = write;
  const ids = heardOf.flatMap(({ requestIds }) => requestIds);
  if (ids.length === 0) return;
  const [closed] = (await readEvents(tx, site.id, ['site.recovered'])).slice(-1);
  const lost = await readEvents(tx, site.id, ['work.lost'], gt(log.seq, closed?.seq ?? 0));
  // That a file has them is news, even of requests that are known to be missing.
  const isFile = heardOf.some(({ type }) => type === 'file');
  const named = lost.filter(({ data }) => !isFile || data.type === 'file');
  const known = new Set([
    ...(await storedReceipts(tx, site.id, ids)).map(({ requestId }) => requestId),
    ...named.flatMap(({ data }) => data.requestIds),
  ]);
  for (const work of heardOf) {
    const requestIds = work.requestIds.filter((id) => !known.has(id));
    for (const id of requestIds) known.add(id);
    if (requestIds.length > 0)
      append({ type: 'work.lost', data: { atLeast: true, ...work, requestIds } });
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
  const rejectedIds = back.flatMap(({ outcome, requestId }) =>
    outcome === 'rejected' ? (requestId ?? []) : [],
  );
  const data = { name: tablet.name, accepted: back.length - rejectedIds.length, rejectedIds };
  append({ type: 'work.returned', data });
}

/** For each of these requests that has a receipt: whether it has been applied. */
async function verdictsOn(db: Db, siteId: string, ids: string[]): Promise<Map<string, boolean>> {
  const isApplied = new Map<string, boolean>();
  for (const { requestId, outcome } of await storedReceipts(db, siteId, ids))
    if (requestId) isApplied.set(requestId, isApplied.get(requestId) || outcome !== 'rejected');
  return isApplied;
}

type Missing = Recovery['stillMissing'][number] & { seq: number };

/** What has no receipt yet: faults first, then the oldest. */
function missingOf(lost: Decoded<'work.lost'>[], verdicts: Map<string, boolean>): Missing[] {
  const counted = new Set(verdicts.keys());
  // Two restores can lose the same request, and a file can have it.
  const isNew = (id: string): boolean => !counted.has(id) && !!counted.add(id);
  const rank = ({ type }: LostWork): number => (type === 'finding' ? 0 : 1);
  return lost
    .toSorted((a, b) => Number(b.data.type === 'file') - Number(a.data.type === 'file'))
    .map(({ seq, data: { requestIds, ...work } }) => ({
      ...work,
      seq,
      count: requestIds.filter(isNew).length,
    }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => rank(a) - rank(b) || a.atMs - b.atMs);
}

export async function missingWork(
  db: Db,
  siteId: string,
  lost: Decoded<'work.lost'>[],
): Promise<Missing[]> {
  const ids = lost.flatMap(({ data }) => data.requestIds);
  return missingOf(lost, await verdictsOn(db, siteId, ids));
}

type Tally = Pick<Recovery, 'recovered' | 'rejected' | 'missing' | 'stillMissing'>;

/** What has come back and what has not, by request id (R7). */
export async function tallyWork(
  db: Db,
  siteId: string,
  lost: Decoded<'work.lost'>[],
  returned: Decoded<'work.returned'>[],
): Promise<Tally> {
  const lostIds = lost.flatMap(({ data }) => data.requestIds);
  const refusedIds = returned.flatMap(({ data }) => data.rejectedIds);
  const verdicts = await verdictsOn(db, siteId, [...lostIds, ...refusedIds]);
  const appliedAmong = (ids: string[]): number =>
    new Set(ids.filter((id) => verdicts.get(id))).size;
  const accepted = returned.reduce((sum, { data }) => sum + data.accepted, 0);
  const missing = missingOf(lost, verdicts);
  return {
    // Each count misses some: no id is known of what only its own tablet had, and a file may tell of no receipt.
    recovered: Math.max(appliedAmong(lostIds), accepted + appliedAmong(refusedIds)),
    rejected: [...verdicts.values()].filter((isApplied) => !isApplied).length,
    missing: missing.reduce((sum, { count }) => sum + count, 0),
    stillMissing: missing.slice(0, MAX_NAMED).map(({ seq: _, ...work }) => work),
  };
}
