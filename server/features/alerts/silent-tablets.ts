import { and, eq, gt, notExists, sql } from 'drizzle-orm';
import { isSilent } from '../../../shared/devices/silence.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { log } from '../../core/log/tables.ts';
import { type SiteWrite, SYSTEM, writeSite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { devices } from '../devices/tables.ts';

/** The data of a `tablet.silent` event, whose subject is the tablet. */
export interface SilentTablet {
  name: string;
  /** Its last contact or, if it never made one, its enrolment. */
  sinceMs: number;
  /** How many requests it held then. */
  unsent: number;
}

type Silence = SilentTablet & { siteId: string; id: string };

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
    const data: SilentTablet = { name, sinceMs, unsent };
    append({ type: 'tablet.silent', subject: id, data });
  }
}

export const silentTabletsWork: TimedWork = {
  name: 'silent tablets',
  everyMs: MINUTE_MS,
  async run(deps, stopping) {
    // Only a site with something to log is locked, and it is searched again under the lock.
    const silences = await unloggedSilences(deps.db, deps.now());
    for (const siteId of new Set(silences.map((silence) => silence.siteId))) {
      if (stopping.aborted) return;
      await writeSite(deps, siteId, SYSTEM, logSilences);
    }
  },
};
