import { and, eq, type SQL, sql } from 'drizzle-orm';
import type { Device } from '../../../shared/devices/api.ts';
import { byName } from '../../../shared/names.ts';
import { DRIFT_MS } from '../../../shared/sync/clock.ts';
import { found, type TabletCaller } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { devices } from './tables.ts';

function isDevice(siteId: string, deviceId: string): SQL | undefined {
  return and(eq(devices.siteId, siteId), eq(devices.id, deviceId));
}

interface Contact {
  protocol: number;
  clockOffsetMs: number | undefined;
  unsent: number;
  reset: boolean;
}

/** Whether a call's offset is far from that of the call before it. */
function jumpsTo(offsetMs: number): SQL<boolean> {
  return sql`${devices.lastHeardAtMs} is not null and abs(${devices.clockOffsetMs} - ${offsetMs}) > ${DRIFT_MS}`;
}

export async function noteContact(
  { db, now }: Deps,
  tablet: TabletCaller,
  { reset, ...news }: Contact,
): Promise<void> {
  const nowMs = now();
  const clockJumpedAtMs =
    news.clockOffsetMs === undefined
      ? undefined
      : sql`case when ${jumpsTo(news.clockOffsetMs)} then ${nowMs} else ${devices.clockJumpedAtMs} end`;
  await db
    .update(devices)
    .set({
      ...news,
      clockJumpedAtMs,
      lastHeardAtMs: nowMs,
      lastResetAtMs: reset ? nowMs : undefined,
    })
    .where(isDevice(tablet.siteId, tablet.id));
}

/** When a tablet's offset last jumped. If this very call shows a jump, all that it holds came before. */
export async function lastClockJumpMs(
  db: Db,
  siteId: string,
  deviceId: string,
  callOffsetMs: number,
): Promise<number | undefined> {
  const [device] = await db
    .select({ jumpsNow: jumpsTo(callOffsetMs), jumpedAtMs: devices.clockJumpedAtMs })
    .from(devices)
    .where(isDevice(siteId, deviceId));
  return device?.jumpsNow ? Infinity : (device?.jumpedAtMs ?? undefined);
}

/** By name, with those that were revoked last. */
export async function devicesOf(db: Db, siteId: string): Promise<Device[]> {
  const { id, name, enrolledAtMs, revokedAtMs, returnedAtMs, parked } = devices;
  const { lastHeardAtMs, unsent, clockOffsetMs, protocol } = devices;
  const news = { lastHeardAtMs, unsent, clockOffsetMs, protocol };
  const all = await db
    .select({ id, name, enrolledAtMs, revokedAtMs, returnedAtMs, parked, ...news })
    .from(devices)
    .where(eq(devices.siteId, siteId))
    .orderBy(enrolledAtMs, id);
  const isRevoked = (device: Device): number => Number(device.revokedAtMs !== null);
  return all.sort((a, b) => isRevoked(a) - isRevoked(b) || byName(a, b));
}

export async function revoke(write: SiteWrite, id: string): Promise<void> {
  const { name, revokedAtMs } = found(await write.find(devices, { id }));
  if (revokedAtMs !== null) return;
  write.append({ type: 'tablet.revoked', subject: id, data: { name } });
  await write.update(devices, { id }, { revokedAtMs: write.nowMs });
}

export async function admitTablet(write: SiteWrite, id: string): Promise<void> {
  const { name, returnedAtMs, revokedAtMs } = found(await write.find(devices, { id }));
  if (returnedAtMs === null || revokedAtMs !== null) return;
  write.append({ type: 'tablet.admitted', subject: id, data: { name } });
  await write.update(devices, { id }, { returnedAtMs: null });
}
