import type { Terms, WindowRef } from '../answers/round-ref.ts';
import { DAY_MINUTES, ONE_TIME_MINUTES, type Slot, WEEK_MINUTES } from '../checklists/timing.ts';
import { wallMinutesBetween } from '../schedules/recurrence.ts';
import { DAY_MS, MINUTE_MS } from '../time.ts';
import type { ScheduleWindow } from './window.ts';
import { type Timetable, windowAt, windowsOf } from './windows.ts';

type Times = Pick<ScheduleWindow, 'opensAtMs' | 'closesAtMs' | 'timeZone'>;

/** Hours last a day at most, so an opening later than this cannot take any from a window. */
function horizonMs({ opensAtMs, closesAtMs }: Times): number {
  return Math.min(closesAtMs, opensAtMs + WEEK_MINUTES * MINUTE_MS) + DAY_MINUTES * MINUTE_MS;
}

/** Each of these windows with its slot among all the windows of these schedules. */
export function withSlots<Window extends Times>(
  windows: Window[],
  schedules: Timetable[],
): (Window & { slot: Slot })[] {
  if (windows.length === 0) return [];
  const fromMs = Math.min(...windows.map(({ opensAtMs }) => opensAtMs)) - DAY_MS;
  const toMs = Math.max(...windows.map(horizonMs));
  const openingsMs = schedules
    .flatMap((schedule) => windowsOf(schedule, fromMs, toMs))
    .map(({ opensAtMs }) => opensAtMs)
    .sort((a, b) => a - b);

  return windows.map((window) => {
    const { opensAtMs, closesAtMs, timeZone } = window;
    const minutes = (startMs: number, endMs: number): number =>
      Math.max(0, wallMinutesBetween(startMs, endMs, timeZone));
    const previousMs = openingsMs.findLast((atMs) => atMs < opensAtMs);
    const nextMs = openingsMs.find((atMs) => atMs > opensAtMs);
    const sinceMinutes = previousMs === undefined ? Infinity : minutes(previousMs, opensAtMs);
    const slot: Slot = { openMinutes: Math.min(minutes(opensAtMs, closesAtMs), WEEK_MINUTES) };
    if (sinceMinutes < ONE_TIME_MINUTES) slot.sinceMinutes = sinceMinutes;
    if (nextMs !== undefined) slot.nextMinutes = minutes(opensAtMs, nextMs);
    return { ...window, slot };
  });
}

/**
 * The terms of a round that is begun now, in a window or in none. Every schedule of its checklist
 * counts, so that two of them do not both ask a check.
 */
export function termsOf(
  ref: WindowRef | undefined,
  schedules: Timetable[],
  siteZone: string,
): Terms {
  const own = schedules.find(({ id }) => id === ref?.scheduleId);
  const window = ref && own && windowAt(own, ref.opensAtMs);
  if (!window) return { timeZone: siteZone };
  const all = schedules.filter(({ checklistId }) => checklistId === window.checklistId);
  return { timeZone: window.timeZone, slot: withSlots([window], all)[0]?.slot };
}
