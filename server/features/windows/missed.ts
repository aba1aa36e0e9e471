import { eq } from 'drizzle-orm';
import type { Schedule } from '../../../shared/schedules/schedule.ts';
import { DAY_MS, MINUTE_MS } from '../../../shared/time.ts';
import { writeEachSite } from '../../core/log/write-each-site.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { schedulesOf } from '../schedules/schedules.ts';
import { missedMarks, schedules } from '../schedules/tables.ts';
import { logReminders } from './outlook.ts';
import { dropMendedWindows, noticeWindows, windowsSince } from './pressing.ts';
import { windowsBetween } from './windows.ts';

/** After a long stop, the search catches up in steps, so that none holds the site's lock for long. */
const STEP_MS = 30 * DAY_MS;

interface Search {
  all: Schedule[];
  afterMs: number;
  throughMs: number;
  /** The windows whose grace period ended since the last search. */
  lapsed: { roundId: string; closesAtMs: number }[];
}

async function nextSearch(db: Db, siteId: string, nowMs: number): Promise<Search> {
  const all = await schedulesOf(db, siteId);
  const [mark] = await db.select().from(missedMarks).where(eq(missedMarks.siteId, siteId));
  const startsMs = all.flatMap(({ revisions }) => revisions[0]?.fromMs ?? []);
  const markMs = mark?.throughMs ?? Math.min(nowMs, ...startsMs);
  // A mark that a wrong clock left in the future would hide every real miss until then.
  const afterMs = markMs > nowMs + DAY_MS ? nowMs : markMs;
  const throughMs = Math.max(afterMs, Math.min(nowMs, afterMs + STEP_MS));
  const lapsed = windowsSince(all, afterMs, throughMs).filter(
    ({ missedAtMs }) => missedAtMs <= throughMs,
  );
  return { all, afterMs, throughMs, lapsed };
}

/** Under the site's lock the mark and the events commit together, so each is logged once. */
export async function logMissedRounds(write: SiteWrite): Promise<void> {
  const { tx, site, nowMs, append } = write;
  const { all, afterMs, throughMs, lapsed } = await nextSearch(tx, site.id, nowMs);
  await logReminders(write, all, afterMs, throughMs);
  await dropMendedWindows(write, all);
  if (lapsed.length > 0) {
    const ids = new Set(lapsed.map(({ roundId }) => roundId));
    const fromMs = lapsed.reduce((ms, { closesAtMs }) => Math.min(ms, closesAtMs - 1), throughMs);
    const windows = await windowsBetween(tx, site.id, fromMs, throughMs, nowMs);
    const ended = windows.filter(({ roundId }) => ids.has(roundId));
    for (const { roundId, state, round: _, ...data } of ended)
      if (state === 'missed') append({ type: 'round.missed', subject: roundId, data });
    await noticeWindows(write, ended);
  }
  await tx
    .insert(missedMarks)
    .values({ siteId: site.id, throughMs })
    .onConflictDoUpdate({ target: missedMarks.siteId, set: { throughMs } });
}

export const missedRoundsWork: TimedWork = {
  name: 'missed rounds',
  everyMs: MINUTE_MS,
  async run(deps, stopping) {
    const scheduled = await deps.db.selectDistinct({ siteId: schedules.siteId }).from(schedules);
    const siteIds = scheduled.map(({ siteId }) => siteId);
    await writeEachSite(deps, 'missed rounds', siteIds, stopping, logMissedRounds);
  },
};
