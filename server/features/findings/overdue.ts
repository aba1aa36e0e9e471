import { and, eq, sql } from 'drizzle-orm';
import { Temporal } from 'temporal-polyfill';
import { registerRow } from '../../../shared/equipment/register.ts';
import type { FindingEvents } from '../../../shared/findings/events.ts';
import { jobOf } from '../../../shared/findings/job.ts';
import { findingReads, findingRow } from '../../../shared/findings/rows.ts';
import { DAY_MS, MINUTE_MS } from '../../../shared/time.ts';
import { writeEachSite } from '../../core/log/write-each-site.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import { changeRows } from '../../core/sync/row-batch.ts';
import type { Db } from '../../platform/database.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { findingStores } from './store.ts';
import { findings, isOpen } from './tables.ts';

interface Lapse {
  siteId: string;
  id: string;
  overdueSinceMs: number;
}

function endOfDay(day: string, timeZone: string): number {
  return Temporal.PlainDate.from(day).add({ days: 1 }).toZonedDateTime(timeZone).epochMilliseconds;
}

/** The open findings whose due day has ended, and that are not marked overdue yet. */
async function lapses(db: Db, nowMs: number, siteId?: string): Promise<Lapse[]> {
  const due = sql<string>`finding ->> 'due'`;
  // No zone is a whole day ahead of UTC.
  const latestToday = new Date(nowMs + DAY_MS).toISOString().slice(0, 10);
  const rows = await db
    .select({ siteId: findings.siteId, id: findings.id, due, settings: sites.settings })
    .from(findings)
    .innerJoin(sites, eq(sites.id, findings.siteId))
    .where(
      and(
        siteId ? eq(findings.siteId, siteId) : undefined,
        isOpen,
        sql`${due} < ${latestToday} and not finding ? 'overdueSinceMs'`,
      ),
    )
    .orderBy(findings.firstSeq);
  return rows
    .map(({ due, settings, ...key }) => ({
      ...key,
      overdueSinceMs: endOfDay(due, settings.timeZone),
    }))
    .filter(({ overdueSinceMs }) => overdueSinceMs <= nowMs);
}

async function markOverdue(write: SiteWrite): Promise<void> {
  const lapsed = await lapses(write.tx, write.nowMs, write.site.id);
  await changeRows(write, findingStores, findingReads(lapsed.map(({ id }) => id)), (rows) => {
    for (const { id, overdueSinceMs } of lapsed) {
      const finding = rows.get(findingRow, id);
      if (!finding) continue;
      const data = { finding: jobOf(finding, rows.get(registerRow, '')) };
      rows.emit<FindingEvents>({ type: 'finding.overdue', subject: id, data });
      rows.put(findingRow, id, { ...finding, overdueSinceMs });
    }
  });
}

export const overdueFindingsWork: TimedWork = {
  name: 'overdue findings',
  everyMs: MINUTE_MS,
  async run(deps, stopping) {
    // Only a site with something to log is locked, and it is searched again under the lock.
    const siteIds = new Set((await lapses(deps.db, deps.now())).map(({ siteId }) => siteId));
    await writeEachSite(deps, 'overdue findings', siteIds, stopping, markOverdue);
  },
};
