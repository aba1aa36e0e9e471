import { and, eq, sql } from 'drizzle-orm';
import type { FindingEntry } from '../../../shared/findings/finding.ts';
import type { Paper, Stamp } from '../../../shared/sync/stamp.ts';
import { log } from '../../core/log/tables.ts';
import { readHistories } from '../../features/answers/history.ts';
import { roundEntries, rounds } from '../../features/rounds/tables.ts';
import type { Db } from '../../platform/database.ts';
import { paperOfSignature } from './paper-signature.ts';
import { rewriteFindings } from './rewrite-findings.ts';

async function nameInRound(db: Db, siteId: string, roundId: string): Promise<void> {
  const histories = await readHistories(db, { siteId, roundIds: [roundId] });
  const papers = new Map<string, Paper | undefined>(
    [...histories.values()].flat().map(({ confirm }) => [confirm.requestId, confirm.paper]),
  );
  const named = (stamp: Stamp): Stamp => ({ ...stamp, paper: papers.get(stamp.requestId) });
  const namedIn = <Entry extends Pick<FindingEntry, 'stamp'>>(entry: Entry): Entry =>
    papers.get(entry.stamp.requestId) ? { ...entry, stamp: named(entry.stamp) } : entry;

  const itsEntries = and(eq(roundEntries.siteId, siteId), eq(roundEntries.roundId, roundId));
  for (const { seq, entry } of await db.select().from(roundEntries).where(itsEntries)) {
    if (entry.kind !== 'sign') continue;
    papers.set(entry.stamp.requestId, await paperOfSignature(db, siteId, roundId, entry.stamp));
    await db
      .update(roundEntries)
      .set({ entry: namedIn(entry) })
      .where(and(itsEntries, eq(roundEntries.seq, seq)));
  }

  const itsRow = and(eq(rounds.siteId, siteId), eq(rounds.id, roundId));
  for (const { round } of await db.select().from(rounds).where(itsRow)) {
    const [started, finished] = [named(round.started), round.finished && named(round.finished)];
    await db
      .update(rounds)
      .set({ round: { ...round, started, finished } })
      .where(itsRow);
  }

  await rewriteFindings(db, siteId, roundId, namedIn);
}

/** 0.1.0 named a paper round's observer on its answers alone, and its typist everywhere else. */
export async function nameObservers(db: Db): Promise<void> {
  const typedIn = await db
    .selectDistinct({ siteId: log.siteId, roundId: log.subject })
    .from(log)
    .where(
      and(
        eq(log.actorKind, 'user'),
        eq(log.type, 'request.confirm'),
        sql`strpos(${log.request}, '"paper":{') > 0`,
      ),
    );
  for (const { siteId, roundId } of typedIn) if (roundId) await nameInRound(db, siteId, roundId);
}
