import { noticeDaysOf } from '../schedules/long-repeat.ts';
import { reachDays } from '../schedules/recurrence.ts';
import { DAY_MS } from '../time.ts';
import { dueSoonAtMs } from './long-windows.ts';
import type { Reminder, ScheduleWindow } from './window.ts';
import { longWindowsOf, nextWindows, type Timetable, windowsOf } from './windows.ts';

/** Of the windows that are yet to open. */
export function noticeMsOf({ revisions }: Timetable): number {
  const last = revisions.at(-1);
  return last ? noticeDaysOf(last) * DAY_MS : 0;
}

/** The schedule's next window, once its notice has begun. */
export function comingWindow(schedule: Timetable, nowMs: number): ScheduleWindow | undefined {
  if (noticeMsOf(schedule) === 0) return undefined;
  return nextWindows(schedule, nowMs, 1).find(({ noticeAtMs = Infinity }) => noticeAtMs <= nowMs);
}

/** The long window that opened last. Once its schedule has stopped, only while it is open. */
export function latestLongWindow(schedule: Timetable, nowMs: number): ScheduleWindow | undefined {
  const last = schedule.revisions.at(-1);
  const backMs = last && last.untilMs === undefined ? reachDays(last.repeat) * DAY_MS : 0;
  // Some of these never were, since the schedule had changed by then.
  return longWindowsOf(schedule, nowMs - backMs, nowMs + 1)
    .sort((a, b) => b.opensAtMs - a.opensAtMs)
    .flatMap(({ roundId, closesAtMs }) =>
      windowsOf(schedule, closesAtMs - 1, closesAtMs).filter((each) => each.roundId === roundId),
    )
    .at(0);
}

/** When supervisors are reminded of a window that has notice, if it is not done by then. */
export function remindersOf(window: ScheduleWindow): { reminder: Reminder; atMs: number }[] {
  const { noticeAtMs, dueAtMs, closesAtMs } = window;
  if (noticeAtMs === undefined) return [];
  return [
    { reminder: 'coming', atMs: noticeAtMs },
    { reminder: 'due_soon', atMs: dueSoonAtMs(window) },
    // One that closes when it is due is reported as missed instead.
    ...(dueAtMs < closesAtMs ? [{ reminder: 'overdue' as const, atMs: dueAtMs }] : []),
  ];
}
