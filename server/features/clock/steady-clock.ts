import { and, between, isNull } from 'drizzle-orm';
import { DRIFT_MS, hasJumped, STEADY_AFTER_MS } from '../../../shared/sync/clock.ts';
import { DAY_MS } from '../../../shared/time.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { devices } from '../devices/tables.ts';
import { serverClock } from './tables.ts';

/** The tablets' clocks may be the wrong ones, so they cannot hold the server up for ever. */
const LONGEST_DOUBT_MS = DAY_MS;

/** Whether the time since a gap can be believed: by the tablets' clocks, or by having lasted. */
async function isBorneOut(db: Db, sinceMs: number, nowMs: number): Promise<boolean> {
  const fromMs = sinceMs - DRIFT_MS;
  const heard = await db
    .select({ offsetMs: devices.clockOffsetMs, jumpedAtMs: devices.clockJumpedAtMs })
    .from(devices)
    .where(and(isNull(devices.revokedAtMs), between(devices.lastHeardAtMs, fromMs, nowMs)));
  const against = heard.filter(
    ({ offsetMs, jumpedAtMs }) => hasJumped(0, offsetMs) && (jumpedAtMs ?? -Infinity) >= fromMs,
  ).length;
  if (heard.length > 2 * against) return true;
  return nowMs - sinceMs >= (against > 0 ? LONGEST_DOUBT_MS : STEADY_AFTER_MS);
}

/** A gap since the last reading is a stop or a jump, and the server alone cannot tell which (C4). */
export async function isClockSteady({ db, now }: Pick<Deps, 'db' | 'now'>): Promise<boolean> {
  const nowMs = now();
  const [last] = await db.select().from(serverClock);
  const runsSinceMs = last && !hasJumped(last.readAtMs, nowMs) ? last.runsSinceMs : nowMs;
  const steady =
    !last || !hasJumped(last.steadyAtMs, nowMs) || (await isBorneOut(db, runsSinceMs, nowMs));
  const row = { steadyAtMs: steady ? nowMs : last.steadyAtMs, readAtMs: nowMs, runsSinceMs };
  await db
    .insert(serverClock)
    .values(row)
    .onConflictDoUpdate({ target: serverClock.only, set: row });
  return steady;
}

export async function hasClockGoneBack(db: Db, nowMs: number): Promise<boolean> {
  const [last] = await db.select().from(serverClock);
  return !!last && nowMs < last.steadyAtMs - DRIFT_MS;
}

/** For work that writes history from nothing but the time. It must run every minute or so. */
export function onSteadyClock<Needs extends Deps>(work: TimedWork<Needs>): TimedWork<Needs> {
  return {
    ...work,
    async run(deps, stopping) {
      if (await isClockSteady(deps)) await work.run(deps, stopping);
    },
  };
}
