import { noticeDaysOf } from '../../../shared/schedules/long-repeat.ts';
import type { Schedule } from '../../../shared/schedules/schedule.ts';
import {
  comingWindow,
  latestLongWindow,
  noticeMsOf,
  remindersOf,
} from '../../../shared/windows/outlook.ts';
import type {
  Reminder,
  ScheduleWindow,
  WindowState,
  WindowView,
} from '../../../shared/windows/window.ts';
import { windowsOf } from '../../../shared/windows/windows.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { schedulesOf } from '../schedules/schedules.ts';
import { viewsOf } from './windows.ts';

const SETTLED: WindowState[] = ['done', 'late', 'skipped'];

/** A missed test stays among them until the next can be walked. */
export async function comingWindows(db: Db, siteId: string, nowMs: number): Promise<WindowView[]> {
  const schedules = await schedulesOf(db, siteId);
  const windows = schedules
    .flatMap((schedule) => [latestLongWindow(schedule, nowMs), comingWindow(schedule, nowMs)])
    .filter((window) => window !== undefined);
  return (await viewsOf(db, siteId, windows, nowMs))
    .filter(({ state }) => !SETTLED.includes(state))
    .sort((a, b) => a.dueAtMs - b.dueAtMs);
}

/** Logs the reminders that fell due after `afterMs`. Of several for one window, only the last is news. */
export async function logReminders(
  { tx, site, nowMs, append }: SiteWrite,
  schedules: Schedule[],
  afterMs: number,
  throughMs: number,
): Promise<void> {
  const reminderOf = (window: ScheduleWindow): Reminder | undefined =>
    remindersOf(window).findLast(({ atMs }) => afterMs < atMs && atMs <= throughMs)?.reminder;
  const windows = schedules
    .filter(({ revisions }) => revisions.some(noticeDaysOf))
    .flatMap((schedule) => windowsOf(schedule, afterMs, throughMs + noticeMsOf(schedule) + 1))
    .filter(reminderOf);
  for (const window of await viewsOf(tx, site.id, windows, nowMs)) {
    const { roundId, state, round: _, ...data } = window;
    const reminder = reminderOf(window);
    if (reminder && nowMs < window.closesAtMs && !SETTLED.includes(state))
      append({ type: 'round.reminder', subject: roundId, data: { ...data, reminder } });
  }
}
