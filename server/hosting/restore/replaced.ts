import { and, eq, gt } from 'drizzle-orm';
import type { Member } from '../../../shared/members/api.ts';
import type { ReplacedLog } from '../../../shared/restores/events.ts';
import { logHolds } from '../../core/log/chain.ts';
import { readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import { type SiteRow, sites } from '../../core/sites/tables.ts';
import { alertChannels } from '../../features/alerts/tables.ts';
import { apiTokens } from '../../features/api-tokens/tables.ts';
import { devices } from '../../features/devices/tables.ts';
import { membersOf } from '../../features/members/members.ts';
import { operators } from '../../features/operators/tables.ts';
import type { Db } from '../../platform/database.ts';
import { type Lost, lostSince } from './loss.ts';

const TAKING_ACCESS = [
  'member.updated',
  'member.removed',
  'operator.updated',
  'alert_channel.removed',
] as const;

/** What the database that a restore replaces still knows about one site. */
export interface Replaced extends Lost {
  log: ReplacedLog;
  /**
   * What it has changed since the two logs parted. It may be older than the backup, so that a
   * person or a channel is not in it does not show that they were removed.
   */
  changed: Set<string | null>;
  devices: (typeof devices.$inferSelect)[];
  operators: (typeof operators.$inferSelect)[];
  alertChannels: (typeof alertChannels.$inferSelect)[];
  apiTokens: (typeof apiTokens.$inferSelect)[];
  members: Member[];
}

/** The last event that both logs share. Each hash stands for all before it, so halving finds it. */
async function lastShared(restored: Db, replaced: Db, site: SiteRow): Promise<number> {
  let [shared, ceiling] = [0, site.headSeq];
  while (shared < ceiling) {
    const seq = Math.ceil((shared + ceiling) / 2);
    const [event] = await restored
      .select()
      .from(log)
      .where(and(eq(log.siteId, site.id), eq(log.seq, seq)));
    if (event && (await logHolds(replaced, site.id, event))) shared = seq;
    else ceiling = seq - 1;
  }
  return shared;
}

async function changedSince(db: Db, siteId: string, seq: number): Promise<Replaced['changed']> {
  const events = await readEvents(db, siteId, TAKING_ACCESS, gt(log.seq, seq));
  return new Set(events.map(({ subject }) => subject));
}

export async function readReplaced(
  restored: Db,
  replaced: Db,
  site: SiteRow,
): Promise<Replaced | undefined> {
  const [end] = await replaced
    .select({ lastSeq: sites.headSeq, lastHash: sites.headHash })
    .from(sites)
    .where(eq(sites.id, site.id));
  if (!end) return undefined;
  const partedSeq = await lastShared(restored, replaced, site);
  return {
    ...(await lostSince(replaced, site.id, partedSeq)),
    log: { sharedSeq: partedSeq, ...end },
    changed: await changedSince(replaced, site.id, partedSeq),
    devices: await replaced.select().from(devices).where(eq(devices.siteId, site.id)),
    operators: await replaced.select().from(operators).where(eq(operators.siteId, site.id)),
    alertChannels: await replaced
      .select()
      .from(alertChannels)
      .where(eq(alertChannels.siteId, site.id)),
    apiTokens: await replaced.select().from(apiTokens).where(eq(apiTokens.siteId, site.id)),
    members: await membersOf(replaced, site.id),
  };
}
