import { and, eq, gt, sql } from 'drizzle-orm';
import { sites } from '../../core/sites/tables.ts';
import type { Feed } from '../../core/sync/feed.ts';
import { checklists } from '../checklists/tables.ts';
import { toSchedules } from './schedules.ts';
import { schedules } from './tables.ts';

/**
 * A schedule's revisions also follow its checklist and its site, so it changes when they do.
 * Several can then share a `seq`, and a limit could cut between them: there is none.
 */
export const scheduleFeed: Feed<'schedule'> = async (db, { siteId, after }) => {
  const seq = sql`greatest(${schedules.seq}, ${checklists.seq}, ${sites.seq})`.mapWith(Number);
  const changed = await db
    .select({ row: schedules, seq })
    .from(schedules)
    .innerJoin(sites, eq(sites.id, schedules.siteId))
    .innerJoin(
      checklists,
      and(eq(checklists.siteId, schedules.siteId), eq(checklists.id, schedules.checklistId)),
    )
    .where(and(eq(schedules.siteId, siteId), gt(seq, after)))
    .orderBy(seq);
  const rows = await toSchedules(
    db,
    siteId,
    changed.map(({ row }) => row),
  );
  return changed.map(({ row, seq }, index) => ({
    type: 'schedule',
    key: row.id,
    seq,
    row: rows[index] ?? null,
  }));
};
