import { and, desc, eq, type SQL, sql } from 'drizzle-orm';
import {
  handoverAfterAcknowledging,
  handoverAfterGiving,
} from '../../../shared/handover/handover.ts';
import type { HandoverKind } from '../../../shared/handover/wire.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { changedRows, type Feed } from '../../core/sync/feed.ts';
import type { Handler, Pending } from '../../core/sync/handler.ts';
import { handovers } from './tables.ts';

const HANDOVERS_KEPT = 6;

function withId(siteId: string, id: string): SQL | undefined {
  return and(eq(handovers.siteId, siteId), eq(handovers.id, id));
}

async function archiveOldHandovers({ tx, site, append, update }: SiteWrite): Promise<void> {
  const old = await tx
    .select({ id: handovers.id })
    .from(handovers)
    .where(and(eq(handovers.siteId, site.id), sql`not archived`))
    .orderBy(desc(handovers.atMs), desc(handovers.firstSeq))
    .offset(HANDOVERS_KEPT);
  for (const { id } of old) {
    append({ type: 'handover.archived', subject: id });
    await update(handovers, { id }, { archived: true });
  }
}

async function handleOne(
  { tx, site, nowMs, save }: SiteWrite,
  pending: Pending<HandoverKind>,
): Promise<void> {
  const { request } = pending;
  const stamp = pending.stamp();
  if (!stamp.tablet) return pending.reject('not_allowed', 'Operators hand over, on a tablet.');

  const giving = request.kind === 'handover.give';
  const id = giving ? request.requestId : request.body.handover.id;
  const [before] = await tx.select().from(handovers).where(withId(site.id, id));
  const handover = giving
    ? handoverAfterGiving(before?.handover, request.body, stamp)
    : handoverAfterAcknowledging(before?.handover, request.body.handover, stamp);
  if (!giving && handover.from.id === stamp.by.id) {
    return pending.reject('not_allowed', 'Only the incoming operator can acknowledge a handover.');
  }

  pending.settle({ outcome: 'accepted' }, id);
  const { seq } = stamp;
  const { firstSeq = seq, archived = false } = before ?? {};
  // A time in the future would keep it among the latest for ever.
  const atMs = Math.min(handover.atMs, nowMs);
  await save(handovers, [{ id, seq, handover, firstSeq, atMs, archived }]);
}

const handleHandovers: Handler<HandoverKind> = async (write, run) => {
  for (const pending of run) await handleOne(write, pending);
  await archiveOldHandovers(write);
};

export const handoverHandlers = {
  'handover.give': handleHandovers,
  'handover.acknowledge': handleHandovers,
};

const handoverFeed: Feed<'handover'> = async (db, query) =>
  (await changedRows(db, handovers, query, sql`not archived`)).map((row) => ({
    type: 'handover',
    key: row.id,
    seq: row.seq,
    row: row.archived ? null : row.handover,
  }));

export const handoverFeeds = { handover: handoverFeed };
