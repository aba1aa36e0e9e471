import { and, eq, gt, inArray, lte, or, type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { CARRIED, UNFINISHED_FOR_MS } from '../../../shared/rounds/carried.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { changedRecords, type FedTable } from '../../core/sync/feed.ts';
import { type FeedQuery, NOT_ARCHIVED } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { answers, hasConflict } from '../answers/tables.ts';
import { rounds } from './tables.ts';

export function isWorking(siteId: string): SQL | undefined {
  return and(eq(rounds.siteId, siteId), NOT_ARCHIVED);
}

/**
 * The rounds that tablets no longer need (S11). One that was skipped ahead of its window stays, and
 * does not count as its schedule's latest.
 */
export function isExpired({ site, nowMs }: SiteWrite): SQL {
  const isCarried = CARRIED.map(
    ({ latest, forMs }) =>
      sql`(age <= ${latest}::float8 and active_at_ms >= ${nowMs - forMs}::float8)`,
  );
  return sql`id in (
    select id from (
      select id, active_at_ms, round,
        row_number() over (partition by checklist_id, schedule_id order by at_ms desc, first_seq desc) as age
      from ${rounds} where ${isWorking(site.id)} and at_ms <= ${nowMs}
    ) as candidate
    where not (${or(...isCarried)})
      and (round ?| array['finished', 'skipped', 'unwalked'] or active_at_ms < ${nowMs - UNFINISHED_FOR_MS})
      and not exists (
        select from ${answers} where site_id = ${site.id} and round_id = candidate.id and ${hasConflict}
      ))`;
}

/** Like `changedRecords`, but for working rounds only. A new tablet's pull starts from those. */
export async function changedInWorkingRounds<Table extends FedTable & { roundId: PgColumn }>(
  db: Db,
  table: Table,
  query: FeedQuery,
): Promise<Table['$inferSelect'][]> {
  const { siteId, after, floor, limit } = query;
  // As a scalar subquery it is one look-up a row, whatever the planner believes about the tables.
  const ofWorkingRound = sql`(
    select not archived from ${rounds} where site_id = ${siteId} and id = ${table.roundId})`;
  const since = (seq: number): Promise<Table['$inferSelect'][]> =>
    changedRecords(db, table, { ...query, after: seq }, ofWorkingRound);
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
