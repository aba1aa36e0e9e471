import { and, eq, inArray, notExists } from 'drizzle-orm';
import { canonicalJson } from '../../../shared/hash.ts';
import { parseRequest } from '../../../shared/protocol/request.ts';
import { roundEntryBodies } from '../../../shared/rounds/round.ts';
import { type Fault, readPages } from '../../core/log/check-chain.ts';
import { type LogEvent, log } from '../../core/log/tables.ts';
import { stampOf } from '../../core/sync/receipts.ts';
import { paperOfSignature } from '../../features/rounds/paper-signature.ts';
import { roundEntries } from '../../features/rounds/tables.ts';
import type { Db } from '../../platform/database.ts';

const GIVES_ENTRY = inArray(
  log.type,
  Object.keys(roundEntryBodies).map((kind) => `request.${kind}`),
);

async function gives(
  db: Db,
  event: LogEvent,
  row: typeof roundEntries.$inferSelect | undefined,
): Promise<boolean> {
  const parsed = parseRequest(JSON.parse(event.request ?? 'null'));
  if (!('request' in parsed) || row?.roundId !== event.subject) return false;
  const { kind, body } = parsed.request;
  const stamp = stampOf(event, parsed.request);
  if (row.entry.stamp.paper)
    stamp.paper ??= await paperOfSignature(db, row.siteId, row.roundId, stamp);
  return canonicalJson(row.entry) === canonicalJson({ kind, body, stamp });
}

async function firstChanged(db: Db, siteId: string): Promise<Fault[]> {
  for await (const events of readPages(db, and(eq(log.siteId, siteId), GIVES_ENTRY))) {
    const seqs = events.map(({ seq }) => seq);
    const rows = await db
      .select()
      .from(roundEntries)
      .where(and(eq(roundEntries.siteId, siteId), inArray(roundEntries.seq, seqs)));
    const stored = new Map(rows.map((row) => [row.seq, row]));
    for (const event of events) {
      if (await gives(db, event, stored.get(event.seq))) continue;
      const what = `made an entry in round ${event.subject} that is missing or altered`;
      return [{ seq: event.seq, what }];
    }
  }
  return [];
}

async function firstAdded(db: Db, siteId: string): Promise<Fault[]> {
  const itsEvent = and(eq(log.siteId, siteId), eq(log.seq, roundEntries.seq), GIVES_ENTRY);
  const added = await db
    .select({ seq: roundEntries.seq, roundId: roundEntries.roundId })
    .from(roundEntries)
    .where(
      and(
        eq(roundEntries.siteId, siteId),
        notExists(db.select({ seq: log.seq }).from(log).where(itsEvent)),
      ),
    )
    .orderBy(roundEntries.seq)
    .limit(1);
  return added.map(({ seq, roundId }) => ({
    seq,
    what: `did not make the entry that round ${roundId} has under its number`,
  }));
}

/** Compares signatures, comments, skips and the other entries with the requests that made them. */
export async function checkEntries(db: Db, siteId: string): Promise<Fault[]> {
  return [...(await firstChanged(db, siteId)), ...(await firstAdded(db, siteId))];
}
