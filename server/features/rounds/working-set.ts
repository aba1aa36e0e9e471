import { and, eq, gt, inArray, lte, type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { answerKey, MAX_SEEN } from '../../../shared/answers/answer.ts';
import type { Change } from '../../../shared/protocol/rows.ts';
import { ROUNDS_KEPT } from '../../../shared/rounds/round.ts';
import { DAY_MS } from '../../../shared/time.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { changedRows, type FedTable, type Feed, type FeedQuery } from '../../core/sync/feed.ts';
import type { Db } from '../../platform/database.ts';
import { toAnswer } from '../answers/rows.ts';
import { answers, hasConflict } from '../answers/tables.ts';
import { roundEntries, rounds } from './tables.ts';

const QUIET_FOR_MS = 3 * DAY_MS;

export function isWorking(siteId: string): SQL | undefined {
  return and(eq(rounds.siteId, siteId), sql`not archived`);
}

/**
 * Tablets carry the latest rounds of each checklist and schedule, any that were worked on lately,
 * and any with an open conflict. Leaving that set is an event, so all tablets agree on it.
 */
export async function archiveOldRounds({
  tx,
  site,
  nowMs,
  append,
  update,
}: SiteWrite): Promise<void> {
  const old = await tx.execute<{ id: string }>(sql`
    select id from (
      select id, active_at_ms, first_seq,
        row_number() over (partition by checklist_id, schedule_id order by at_ms desc, first_seq desc) as age
      from ${rounds} where ${isWorking(site.id)}
    ) as candidate
    where age > ${ROUNDS_KEPT} and active_at_ms < ${nowMs - QUIET_FOR_MS}
      and not exists (
        select from ${answers} where site_id = ${site.id} and round_id = candidate.id and ${hasConflict}
      )
    order by first_seq`);
  for (const { id } of old) {
    append({ type: 'round.archived', subject: id });
    await update(rounds, { id }, { archived: true });
  }
}

/** Like `changedRows`, but for working rounds only. A new tablet's pull starts from those. */
export async function changedRowsOfRounds<Table extends FedTable & { roundId: PgColumn }>(
  db: Db,
  table: Table,
  query: FeedQuery,
): Promise<Table['$inferSelect'][]> {
  const { siteId, after, floor, limit } = query;
  // As a scalar subquery it is one look-up a row, whatever the planner believes about the tables.
  const ofWorkingRound = sql`(
    select not archived from ${rounds} where site_id = ${siteId} and id = ${table.roundId})`;
  const since = (seq: number): Promise<Table['$inferSelect'][]> =>
    changedRows(db, table, { ...query, after: seq }, undefined, ofWorkingRound);
  if (after >= floor) return since(after);

  const ids = (await db.select({ id: rounds.id }).from(rounds).where(isWorking(siteId))).map(
    (row) => row.id,
  );
  // The "+ 0" keeps the planner off the index on seq, which would walk the whole history.
  const seq = sql`${table.seq} + 0`;
  const older = await db
    .select()
    .from(table as PgTable)
    .where(
      and(eq(table.siteId, siteId), inArray(table.roundId, ids), gt(seq, after), lte(seq, floor)),
    )
    .orderBy(seq)
    .limit(limit);
  return [...older, ...(await since(floor))];
}

export const roundFeed: Feed<'round'> = async (db, query) =>
  (await changedRows(db, rounds, query, sql`not archived`)).map(({ id, seq, round, archived }) => ({
    type: 'round',
    key: id,
    seq,
    row: archived ? null : round,
  }));

export function roundEntryChange(row: typeof roundEntries.$inferSelect): Change<'roundEntry'> {
  const { roundId, seq, entry } = row;
  return { type: 'roundEntry', key: `${roundId}/${entry.stamp.requestId}`, seq, row: entry };
}

export const roundEntryFeed: Feed<'roundEntry'> = async (db, query) =>
  (await changedRowsOfRounds(db, roundEntries, query)).map(roundEntryChange);

export const answerFeed: Feed<'answer'> = async (db, query) =>
  (await changedRowsOfRounds(db, answers, query)).map((row) => ({
    type: 'answer',
    key: answerKey(row.roundId, row.checkId),
    seq: row.seq,
    row: { ...toAnswer(row), replaced: row.replaced.slice(-MAX_SEEN) },
  }));
