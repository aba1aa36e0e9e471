import { and, eq, inArray } from 'drizzle-orm';
import { windowNeed } from '../../../shared/inbox/rule.ts';
import type { Notice } from '../../../shared/notices/notice.ts';
import { reviewState } from '../../../shared/rounds/oversight.ts';
import type { Schedule } from '../../../shared/schedules/schedule.ts';
import { DAY_MS, MINUTE_MS } from '../../../shared/time.ts';
import { PRESSING_DAYS } from '../../../shared/windows/api.ts';
import type { ScheduleWindow, WindowView } from '../../../shared/windows/window.ts';
import { windowsOf } from '../../../shared/windows/windows.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { dropNotice, raiseNotices, unseenNotices } from '../notices/store.ts';
import { rounds } from '../rounds/tables.ts';
import { schedulesOf } from '../schedules/schedules.ts';
import { missedMarks } from '../schedules/tables.ts';
import { viewsOf } from './windows.ts';

/** The windows that had opened by `throughMs`, and whose grace period was not over at `afterMs`. */
export function windowsSince(
  schedules: Schedule[],
  afterMs: number,
  throughMs: number,
): ScheduleWindow[] {
  return schedules.flatMap((schedule) => {
    const graceMs = Math.max(0, ...schedule.revisions.map((each) => each.graceMinutes)) * MINUTE_MS;
    const windows = windowsOf(schedule, afterMs - graceMs, throughMs);
    return windows.filter(({ missedAtMs }) => afterMs < missedAtMs);
  });
}

function noticedWindows(schedules: Schedule[], unseen: Notice[]): ScheduleWindow[] {
  return unseen.flatMap(({ kind, id, subject, atMs }) => {
    const schedule = kind === 'window' && schedules.find((each) => each.id === subject);
    if (!schedule) return [];
    return windowsOf(schedule, atMs, atMs + 1).filter(({ roundId }) => roundId === id);
  });
}

/** A round that was signed off before its grace period ended has been seen, late or incomplete as it was. */
async function notSignedOff(db: Db, siteId: string, views: WindowView[]): Promise<WindowView[]> {
  const ids = views
    .filter((each) => each.round?.finished && windowNeed(each))
    .map(({ roundId }) => roundId);
  if (ids.length === 0) return views;
  const records = await db
    .select({ id: rounds.id, oversight: rounds.oversight })
    .from(rounds)
    .where(and(eq(rounds.siteId, siteId), inArray(rounds.id, ids)));
  const signed = new Set(
    records.filter(({ oversight }) => reviewState(oversight) === 'signed_off').map(({ id }) => id),
  );
  return views.filter(({ roundId }) => !signed.has(roundId));
}

/** Those that are past due now, and those that went wrong earlier and that nobody has seen. */
export async function pressingWindows(
  db: Db,
  siteId: string,
  nowMs: number,
  unseen: Notice[],
): Promise<{ window: WindowView; noticeId?: string }[]> {
  const schedules = await schedulesOf(db, siteId);
  const [mark] = await db.select().from(missedMarks).where(eq(missedMarks.siteId, siteId));
  // Those up to the mark have had their notices. After a long stop, the rest soon will.
  const afterMs = Math.max(mark?.throughMs ?? 0, nowMs - PRESSING_DAYS * DAY_MS);
  const noticed = noticedWindows(schedules, unseen);
  const noticeIds = new Set(noticed.map(({ roundId }) => roundId));
  const current = windowsSince(schedules, afterMs, nowMs).filter(
    ({ roundId, dueAtMs }) => dueAtMs < nowMs && !noticeIds.has(roundId),
  );
  const views = await viewsOf(db, siteId, [...noticed, ...current], nowMs);
  const unsigned = new Set(await notSignedOff(db, siteId, views));
  return views.flatMap((window) => {
    if (noticeIds.has(window.roundId)) return { window, noticeId: window.roundId };
    // Nothing can be done about a late round but to see it, which takes a notice.
    return window.state === 'late' || !unsigned.has(window) ? [] : { window };
  });
}

/** For windows whose grace period is over. */
export async function noticeWindows(write: SiteWrite, ended: WindowView[]): Promise<void> {
  const raised = (await notSignedOff(write.tx, write.site.id, ended))
    .filter((window) => windowNeed(window)?.who === 'supervisor')
    .map(
      ({ roundId, scheduleId, title, scheduleName, opensAtMs }): Notice => ({
        ...{ id: roundId, kind: 'window', subject: scheduleId },
        ...{ title, place: scheduleName, atMs: opensAtMs },
      }),
    );
  return raiseNotices(write, raised);
}

/** A round that was walked in time may arrive after its window was called missed. */
export async function dropMendedWindows(write: SiteWrite, schedules: Schedule[]): Promise<void> {
  const { tx, site, nowMs } = write;
  const unseen = (await unseenNotices(tx, site.id)).filter(({ kind }) => kind === 'window');
  const views = await viewsOf(tx, site.id, noticedWindows(schedules, unseen), nowMs);
  const wrong = new Set(views.filter(windowNeed).map(({ roundId }) => roundId));
  for (const { id } of unseen) if (!wrong.has(id)) await dropNotice(write, id);
}
