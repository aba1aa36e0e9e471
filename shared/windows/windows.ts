import { scheduledRoundId } from '../answers/round-ref.ts';
import type { Assessment } from '../rounds/assess.ts';
import { holdsAnything, type Round } from '../rounds/round.ts';
import { type Occurrence, occurrencesBetween, reachDays } from '../schedules/recurrence.ts';
import type { Revision, Schedule } from '../schedules/schedule.ts';
import { DAY_MS } from '../time.ts';
import { type ScheduleWindow, standingOf, type WindowView } from './window.ts';

export type Timetable = Pick<Schedule, 'id' | 'checklistId' | 'revisions'>;

function toWindow(schedule: Timetable, revision: Revision, occurrence: Occurrence): ScheduleWindow {
  return {
    roundId: scheduledRoundId({ scheduleId: schedule.id, opensAtMs: occurrence.opensAtMs }),
    scheduleId: schedule.id,
    scheduleName: revision.name,
    checklistId: schedule.checklistId,
    timeZone: revision.timeZone,
    ...occurrence,
  };
}

function byOpening(a: ScheduleWindow, b: ScheduleWindow): number {
  return a.opensAtMs - b.opensAtMs || a.scheduleId.localeCompare(b.scheduleId);
}

/** The schedule's windows that are open at some time from `fromMs` up to `toMs`, in order. */
export function windowsOf(schedule: Timetable, fromMs: number, toMs: number): ScheduleWindow[] {
  const windows = schedule.revisions.flatMap((revision, index) => {
    const { timeZone, untilMs = Infinity } = revision;
    // A window that opens at the very moment of a change may be in use already, so it stays.
    const [startMs, endMs] = [Math.max(fromMs, revision.fromMs), Math.min(toMs, untilMs + 1)];
    if (startMs >= toMs || fromMs > untilMs + reachDays(revision.repeat) * DAY_MS) return [];

    const previousUntilMs = schedule.revisions[index - 1]?.untilMs ?? -Infinity;
    return occurrencesBetween(revision, timeZone, startMs, endMs)
      .filter(({ opensAtMs }) => opensAtMs > previousUntilMs)
      .map((occurrence) => {
        const window = toWindow(schedule, revision, occurrence);
        if (window.opensAtMs >= revision.fromMs) return window;
        return { ...window, dueAtMs: window.closesAtMs, optional: true };
      });
  });
  return windows.sort(byOpening);
}

/** The window as a tablet saw it that had not heard of a later change. */
function replacedWindow(schedule: Timetable, opensAtMs: number): ScheduleWindow | undefined {
  for (const revision of schedule.revisions.toReversed()) {
    const occurrence = occurrencesBetween(
      revision,
      revision.timeZone,
      opensAtMs,
      opensAtMs + 1,
    ).find((each) => each.opensAtMs === opensAtMs && each.closesAtMs > revision.fromMs);
    if (occurrence) return { ...toWindow(schedule, revision, occurrence), replaced: true };
  }
  return undefined;
}

/** The window that opens at this moment, under the schedule as it is or as it once was. */
export function windowAt(schedule: Timetable, opensAtMs: number): ScheduleWindow | undefined {
  const planned = windowsOf(schedule, opensAtMs, opensAtMs + 1);
  return (
    planned.find((each) => each.opensAtMs === opensAtMs) ?? replacedWindow(schedule, opensAtMs)
  );
}

/** A round in a window that opened before this cannot matter to a period that starts at `fromMs`. */
export function earliestOpeningMs({ revisions }: Timetable, fromMs: number): number {
  return fromMs - Math.max(0, ...revisions.map(({ repeat }) => reachDays(repeat))) * DAY_MS;
}

function workedWindows(
  schedule: Timetable,
  rounds: ReadonlyMap<string, Round>,
  fromMs: number,
  toMs: number,
): ScheduleWindow[] {
  const earliestMs = earliestOpeningMs(schedule, fromMs);
  const planned = windowsOf(schedule, earliestMs, toMs);
  const plannedIds = new Set(planned.map(({ roundId }) => roundId));
  const replaced = [...rounds.values()].flatMap(({ id, window }) => {
    if (window?.scheduleId !== schedule.id || plannedIds.has(id)) return [];
    if (window.opensAtMs < earliestMs || window.opensAtMs >= toMs) return [];
    return replacedWindow(schedule, window.opensAtMs) ?? [];
  });
  return [...planned, ...replaced].filter(({ closesAtMs }) => closesAtMs > fromMs);
}

/** What the server, or a tablet, knows of a site. */
export interface WindowFacts {
  schedules: Timetable[];
  /** By id. */
  rounds: ReadonlyMap<string, Round>;
  titleOf(checklistId: string): string;
  assess(round: Round): Assessment | undefined;
}

/** Every window that is open at some time from `fromMs` up to `toMs`, with its state, in order. */
export function viewWindows(
  { schedules, rounds: all, titleOf, assess }: WindowFacts,
  fromMs: number,
  toMs: number,
  nowMs: number,
): WindowView[] {
  const rounds = new Map([...all].filter(([, round]) => holdsAnything(round)));
  return schedules
    .flatMap((schedule) => workedWindows(schedule, rounds, fromMs, toMs))
    .sort(byOpening)
    .flatMap((window) => {
      const round = rounds.get(window.roundId);
      if (window.optional && !round && nowMs >= window.closesAtMs) return [];
      const assessment = round && assess(round);
      const standing = standingOf(window, round, nowMs, assessment?.state === 'incomplete');
      return { ...window, ...standing, title: titleOf(window.checklistId), round, assessment };
    });
}
