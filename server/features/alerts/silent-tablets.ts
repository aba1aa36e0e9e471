import { and, eq, gt, notExists, sql } from 'drizzle-orm';
import { isSilent } from '../../../shared/devices/silence.ts';
import type { EventData } from '../../../shared/events/catalogue.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { log } from '../../core/log/tables.ts';
import { writeEachSite } from '../../core/log/write-each-site.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { devices } from '../devices/tables.ts';

type Silence = EventData<'tablet.silent'> & { siteId: string; id: string };

/** A silence has been logged if the log has an event that is later than its start. */
async function unloggedSilences(db: Db, nowMs: number, siteId?: string): Promise<Silence[]> {
  const sinceMs = sql`coalesce(${devices.lastHeardAtMs}, ${devices.enrolledAtMs})`;
  const logged = db
    .select({ seq: log.seq })
    .from(log)
    .where(
      and(
        eq(log.siteId, devices.siteId),
        eq(log.subject, devices.id),
        eq(log.type, 'tablet.silent'),
        gt(log.atMs, sinceMs),
      ),
    );
  const tablets = await db
    .select()
    .from(devices)
    .where(and(siteId ? eq(devices.siteId, siteId) : undefined, notExists(logged)));
  return tablets
    .map((tablet) => ({ ...tablet, lastHeardAtMs: tablet.lastHeardAtMs ?? tablet.enrolledAtMs }))
    .filter((tablet) => isSilent(tablet, nowMs))
    .map((tablet) => ({ ...tablet, sinceMs: tablet.lastHeardAtMs }));
}

async function logSilences({ tx, site, nowMs, append }: SiteWrite): Promise<void> {
  for (const { id, name, sinceMs, unsent } of await unloggedSilences(tx, nowMs, site.id)) {
    append({ type: 'tablet.silent', subject: id, data: { name, sinceMs, unsent } });
  }
}

export const silentTabletsWork: TimedWork = {
  name: 'silent tablets',
  everyMs: MINUTE_MS,
  async run(deps, stopping) {
    // Only a site with something to log is locked, and it is searched again under the lock.
    const silences = await unloggedSilences(deps.db, deps.now());
    const siteIds = new Set(silences.map((silence) => silence.siteId));
    await writeEachSite(deps, 'silent tablets', siteIds, stopping, logSilences);
  },
};
