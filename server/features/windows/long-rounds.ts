import { and, eq, gte, lt, or, type SQL, sql } from 'drizzle-orm';
import { SHORT_WINDOW_DAYS } from '../../../shared/schedules/recurrence.ts';
import type { Schedule } from '../../../shared/schedules/schedule.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { filedAtMs } from '../../../shared/windows/long-windows.ts';
import { longWindowsOf, windowAt } from '../../../shared/windows/windows.ts';
import type { Db } from '../../platform/database.ts';
import { rounds } from '../rounds/tables.ts';
import { schedulesOf } from '../schedules/schedules.ts';

// A round is indexed by its window's opening, which may be a year before it was walked.

/** A condition on `rounds`. It takes one parameter, however many ids there are. */
export function isOneOf(ids: string[]): SQL {
  return sql`${rounds.id} = any(${sql.param(ids)}::uuid[])`;
}

export function longRoundIds(schedules: Schedule[], fromMs: number, toMs: number): string[] {
  return schedules
    .flatMap((each) => longWindowsOf(each, fromMs, toMs))
    .map(({ roundId }) => roundId);
}

/** A condition on `rounds`: those that can hold an answer given from `fromMs` up to `toMs`. */
export async function mayBeWalkedIn(
  db: Db,
  siteId: string,
  fromMs: number,
  toMs: number,
): Promise<SQL | undefined> {
  const earliestMs = fromMs - SHORT_WINDOW_DAYS * DAY_MS;
  const ids = longRoundIds(await schedulesOf(db, siteId), earliestMs, earliestMs);
  const opened = and(gte(rounds.atMs, earliestMs), lt(rounds.atMs, toMs));
  return ids.length === 0 ? opened : or(opened, isOneOf(ids));
}

/** The rounds of the long windows that are open in a period, by id, and where in time each is filed. */
export async function longRoundsFiled(
  db: Db,
  siteId: string,
  fromMs: number,
  toMs: number,
): Promise<Map<string, number>> {
  const schedules = await schedulesOf(db, siteId);
  const ids = longRoundIds(schedules, fromMs, toMs);
  const filed = new Map<string, number>();
  if (ids.length === 0) return filed;
  const rows = await db
    .select()
    .from(rounds)
    .where(and(eq(rounds.siteId, siteId), isOneOf(ids)));
  for (const { round, scheduleId, atMs } of rows) {
    const schedule = schedules.find(({ id }) => id === scheduleId);
    const window = schedule && windowAt(schedule, atMs);
    if (window?.long) filed.set(round.id, filedAtMs(window, trustedTimeMs(round.started)));
  }
  return filed;
}
