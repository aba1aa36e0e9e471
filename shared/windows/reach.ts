import { applies } from '../checklists/applies.ts';
import { type ChecklistContent, checkName } from '../checklists/checklist.ts';
import { placesByCheck } from '../checklists/places.ts';
import { hasTimedChecks } from '../checklists/timing.ts';
import { isLong } from '../schedules/repeat-kinds.ts';
import type { Plan, Schedule } from '../schedules/schedule.ts';
import { DAY_MS, wallClock } from '../time.ts';
import type { UnreachedCheck } from './api.ts';
import { withSlots } from './slots.ts';
import type { ScheduleWindow } from './window.ts';
import { nextWindows, type Timetable, windowsOf } from './windows.ts';

/** Plans are tried on a calendar of their own, in UTC, where no change of the clocks interferes. */
const START_MS = Date.UTC(2024, 0, 1);
/** Within this many months or years, a date falls on every day of the week. */
const CYCLE_WINDOWS = 28;

/** Windows of every kind that the plans can open, a few at a time so that a search can stop early. */
function* sampleWindows(schedules: Timetable[]): Generator<ScheduleWindow[]> {
  const week = schedules.flatMap((schedule) =>
    windowsOf(schedule, START_MS, START_MS + 7 * DAY_MS),
  );
  yield week.filter(({ long }) => !long);
  for (const schedule of schedules) {
    const repeat = schedule.revisions[0]?.repeat;
    if (!repeat || (repeat.kind !== 'monthly' && !isLong(repeat))) continue;
    const cycle = nextWindows(schedule, START_MS, CYCLE_WINDOWS);
    const weekdays = cycle.map(({ opensAtMs }) => wallClock(opensAtMs, 'UTC').weekday);
    for (const [index, window] of cycle.entries()) {
      if (weekdays.indexOf(weekdays[index] ?? 0) === index) yield [window];
    }
  }
}

/** The plans by which a checklist's windows open now. */
export function activePlans(schedules: Schedule[], checklistId: string): Plan[] {
  return schedules
    .filter((schedule) => schedule.checklistId === checklistId && schedule.status === 'active')
    .map(({ plan }) => plan);
}

/**
 * The checks that no window of these plans would ever ask, because of their hours or weekdays or
 * those of a check that they depend on. With no plan, nothing is scheduled, and there are none.
 */
export function unreachedChecks(
  checklist: Pick<ChecklistContent, 'sections'>,
  plans: Plan[],
): UnreachedCheck[] {
  if (plans.length === 0 || !hasTimedChecks(checklist)) return [];
  const places = placesByCheck(checklist);
  let unreached = [...places.values()];

  const schedules = plans.map((plan) => ({
    ...{ id: '', checklistId: '' },
    revisions: [{ ...plan, timeZone: 'UTC', fromMs: 0 }],
  }));
  const unanswered = { valueOf: () => null, placeOf: (id: string) => places.get(id) };
  for (const windows of sampleWindows(schedules)) {
    for (const { opensAtMs, slot } of withSlots(windows, schedules)) {
      const facts = { ...unanswered, clock: wallClock(opensAtMs, 'UTC'), slot };
      unreached = unreached.filter(({ section, check }) => !applies(section, check, facts));
    }
    if (unreached.length === 0) break;
  }
  return unreached.map(({ section, check }) => ({
    id: check.id,
    name: checkName(check),
    section: section.title,
    conditions: [section, check].flatMap(({ appliesWhen }) => appliesWhen ?? []),
  }));
}
