import { and, eq, gt, isNotNull, isNull, lt, sql } from 'drizzle-orm';
import type { Recovery } from '../../../shared/restores/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { type Decoded, readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import type { Db } from '../../platform/database.ts';
import { alphabetically } from '../../platform/plain-text.ts';
import { devices } from '../devices/tables.ts';

/** Tablets keep settled work this long, so nothing more can come back afterwards (T10). */
const HEALING_MS = 35 * DAY_MS;

type DeviceRow = typeof devices.$inferSelect;

/** Told to reset, a tablet has yet to send its work again: that takes a later call. */
function hasReported(
  { lastHeardAtMs, lastResetAtMs, unsent }: DeviceRow,
  sinceMs: number,
): boolean {
  return (
    (lastHeardAtMs ?? 0) >= sinceMs && (lastHeardAtMs ?? 0) > (lastResetAtMs ?? 0) && unsent === 0
  );
}

async function countRecovered(
  db: Db,
  restore: Decoded<'site.restored'>,
): Promise<Pick<Recovery, 'recovered' | 'rejected'>> {
  // Read as text, since a rejected request need not be JSON that PostgreSQL can parse.
  const madeAtMs = sql`substring(${log.request} from '"createdAtMs":(-?[0-9]{1,16}),"kind"')::bigint`;
  const [counts] = await db
    .select({
      recovered: sql`count(*) filter (where outcome <> 'rejected')`.mapWith(Number),
      rejected: sql`count(*) filter (where outcome = 'rejected')`.mapWith(Number),
    })
    .from(log)
    .where(
      and(
        eq(log.siteId, restore.siteId),
        gt(log.seq, restore.seq),
        isNotNull(log.outcome),
        lt(madeAtMs, restore.atMs),
      ),
    );
  return counts ?? { recovered: 0, rejected: 0 };
}

export async function readRecovery(
  db: Db,
  siteId: string,
  nowMs: number,
): Promise<Recovery | null> {
  const latest = (await readEvents(db, siteId, ['site.restored', 'site.recovered'])).at(-1);
  const inUse = await db
    .select()
    .from(devices)
    .where(and(eq(devices.siteId, siteId), isNull(devices.revokedAtMs)))
    .orderBy(alphabetically(devices.name));
  const tabletsSince = (sinceMs: number): Recovery['tablets'] =>
    inUse
      .filter((device) => device.enrolledAtMs <= sinceMs && !device.parked)
      .map((device) => ({
        id: device.id,
        name: device.name,
        reported: hasReported(device, sinceMs),
      }));

  if (latest?.type === 'site.restored' && latest.atMs > nowMs - HEALING_MS) {
    return {
      restore: { ...latest.data, atMs: latest.atMs },
      ...(await countRecovered(db, latest)),
      tablets: tabletsSince(latest.atMs),
    };
  }

  const noticedAfterMs = Math.max(latest?.atMs ?? 0, nowMs - HEALING_MS);
  const resets = inUse
    .map((device) => device.lastResetAtMs ?? 0)
    .filter((atMs) => atMs > noticedAfterMs);
  if (resets.length === 0) return null;
  return { restore: null, recovered: 0, rejected: 0, tablets: tabletsSince(Math.min(...resets)) };
}
