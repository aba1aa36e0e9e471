// An order is stranded by time passing, which logs nothing. So it is logged here, in sites that ask.
import { and, eq, inArray, sql } from 'drizzle-orm';
import { taskNeed } from '../../../shared/inbox/rule.ts';
import { unseenMismatches } from '../../../shared/tasks/task.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import { writeEachSite } from '../../core/log/write-each-site.ts';
import type { NewEvent } from '../../core/log/write-site.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { detailsOf, type Reader } from '../tasks/details.ts';
import { isUnfinished, tasks } from '../tasks/tables.ts';
import { alertChannels } from './tables.ts';

/** Once for each stage of an order, and again when a supervisor's "keep waiting" has run out. */
async function unloggedStrandings(reader: Reader): Promise<NewEvent[]> {
  const { db, siteId, nowMs } = reader;
  const ordered = await db
    .select()
    .from(tasks)
    .where(and(eq(tasks.siteId, siteId), isUnfinished, sql`task ->> 'order' is not null`));
  if (ordered.length === 0) return [];
  const ids = ordered.map(({ id }) => id);
  const logged = await readEvents(db, siteId, ['task.stranded'], inArray(log.subject, ids));

  return (await detailsOf(reader, ordered)).flatMap((detail): NewEvent[] => {
    const { id, sku, finding, order } = detail.task;
    const need = taskNeed(detail, nowMs);
    // An earlier order's mismatch says nothing about this one.
    if (!order || !need || unseenMismatches(detail.task).length > 0) return [];
    const sinceMs = order.waitUntilMs ?? order.sinceMs;
    if (logged.some(({ subject, data }) => subject === id && data.sinceMs === sinceMs)) return [];
    const { reason, urgency } = need;
    const data = { sku, findingTitle: finding.title, reason, urgency, sinceMs };
    return [{ type: 'task.stranded', subject: id, data }];
  });
}

export const strandedOrdersWork: TimedWork = {
  name: 'stranded orders',
  everyMs: MINUTE_MS,
  async run(deps, stopping) {
    const { db, now } = deps;
    const listening = await db
      .selectDistinct({ siteId: alertChannels.siteId })
      .from(alertChannels)
      .where(sql`${alertChannels.kinds} ? 'task.stranded'`);
    // Only a site with something to log is locked, and it is searched again under the lock.
    const siteIds: string[] = [];
    for (const { siteId } of listening)
      if ((await unloggedStrandings({ db, siteId, nowMs: now() })).length > 0) siteIds.push(siteId);
    await writeEachSite(deps, 'stranded orders', siteIds, stopping, async (write) => {
      const reader = { db: write.tx, siteId: write.site.id, nowMs: write.nowMs };
      for (const event of await unloggedStrandings(reader)) write.append(event);
    });
  },
};
