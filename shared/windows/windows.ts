import { scheduledRoundId } from '../answers/round-ref.ts';
import type { Assessment } from '../rounds/assess.ts';
import { holdsAnything, type Round } from '../rounds/round.ts';
import { type Occurrence, occurrencesBetween, reachDays } from '../schedules/recurrence.ts';
import { isLong } from '../schedules/repeat-kinds.ts';
import type { Revision, Schedule } from '../schedules/schedule.ts';
import { DAY_MS } from '../time.ts';
import { isOwed } from './long-windows.ts';
import { type ScheduleWindow, standingOf, type WindowView } from './window.ts';

export type Timetable = Pick<Schedule, 'id' | 'checklistId' | 'revisions'>;

function toWindow(schedule: Timetable, revision: Revision, occurrence: Occurrence): ScheduleWindow {
  // Unlike its times, a window's crew can change while it is open.
  const { crew } =
    schedule.revisions.findLast(({ fromMs }) => fromMs < occurrence.closesAtMs) ?? revision;
  return {
    roundId: scheduledRoundId({ scheduleId: schedule.id, opensAtMs: occurrence.opensAtMs }),
    scheduleId: schedule.id,
    scheduleName: revision.name,
    checklistId: schedule.checklistId,
    timeZone: revision.timeZone,
    ...(crew && { crew }),
    ...occurrence,
  };
}

function byOpening(a: ScheduleWindow, b: ScheduleWindow): number {
  return a.opensAtMs - b.opensAtMs || a.scheduleId.localeCompare(b.scheduleId);
}

/** Whether one of these ended revisions may have had a window open at this moment, or after it. */
function hadWindowSince(revisions: Revision[], sinceMs: number): boolean {
  return revisions.some((revision) => {
    const { repeat, timeZone, fromMs, untilMs = fromMs } = revision;
    if (!isLong(repeat)) return untilMs >= sinceMs;
    return (
      occurrencesBetween(revision, timeZone, Math.max(fromMs, sinceMs), untilMs + 1).length > 0
    );
  });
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
      .filter(({ opensAtMs, long }) => {
        if (opensAtMs > previousUntilMs) return true;
        // Putting a wrong start right must not leave a test with no window until next year.
        return long && !hadWindowSince(schedule.revisions.slice(0, index), opensAtMs);
      })
      .map((occurrence) => {
        const window = toWindow(schedule, revision, occurrence);
        if (isOwed(window, revision.fromMs)) return window;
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

/** A window that opened before this is closed by `fromMs`, unless it is a long one. */
export function earliestOpeningMs({ revisions }: Timetable, fromMs: number): number {
  const reaches = revisions.map(({ repeat }) => (isLong(repeat) ? 0 : reachDays(repeat)));
  return fromMs - Math.max(0, ...reaches) * DAY_MS;
}

/**
 * The long windows, replaced ones too, that can be open at some time from `fromMs` up to `toMs`.
 * Their rounds are looked up by id, so that no query has to read back a year to find one.
 */
export function longWindowsOf(schedule: Timetable, fromMs: number, toMs: number): ScheduleWindow[] {
  return schedule.revisions.flatMap((revision) => {
    if (!isLong(revision.repeat)) return [];
    const startMs = Math.max(fromMs, revision.fromMs);
    return occurrencesBetween(revision, revision.timeZone, startMs, toMs).map((occurrence) =>
      toWindow(schedule, revision, occurrence),
    );
  });
}

/** The first windows to open after this moment or, with `orOpen`, to close after it. */
export function nextWindows(
  schedule: Timetable,
  nowMs: number,
  count: number,
  orOpen = false,
): ScheduleWindow[] {
  const repeat = schedule.revisions.at(-1)?.repeat;
  if (!repeat) return [];
  const startMs = Math.max(nowMs, isLong(repeat) ? Date.parse(repeat.start) : 0);
  // The week allows for days that are left out.
  const toMs = startMs + (7 + count * reachDays(repeat)) * DAY_MS;
  const windows = windowsOf(schedule, nowMs, toMs);
  return windows.filter(({ opensAtMs }) => orOpen || opensAtMs > nowMs).slice(0, count);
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
  const mayBeOpen = new Set(longWindowsOf(schedule, fromMs, fromMs).map(({ roundId }) => roundId));
  const replaced = [...rounds.values()].filter(holdsAnything).flatMap(({ id, window }) => {
    if (window?.scheduleId !== schedule.id || plannedIds.has(id)) return [];
    if (window.opensAtMs >= toMs || (window.opensAtMs < earliestMs && !mayBeOpen.has(id)))
      return [];
    return replacedWindow(schedule, window.opensAtMs) ?? [];
  });
  return [...planned, ...replaced].filter(({ closesAtMs }) => closesAtMs > fromMs);
}

/** What the server, or a tablet, knows of a site's rounds. */
export interface RoundFacts {
  /** By id. */
  rounds: ReadonlyMap<string, Round>;
  titleOf(checklistId: string): string;
  assess(round: Round): Assessment | undefined;
}

/** A window with its state. An optional one that closed with no round has none. */
export function viewWindow(
  { rounds, titleOf, assess }: RoundFacts,
  window: ScheduleWindow,
  nowMs: number,
): WindowView | undefined {
  const known = rounds.get(window.roundId);
  const round = known && holdsAnything(known) ? known : undefined;
  if (window.optional && !round && nowMs >= window.closesAtMs) return undefined;
  const assessment = round && assess(round);
  const standing = standingOf(window, round, nowMs, assessment?.state === 'incomplete');
  return { ...window, ...standing, title: titleOf(window.checklistId), round, assessment };
}

/** Every window that is open at some time from `fromMs` up to `toMs`, with its state, in order. */
export function viewWindows(
  facts: RoundFacts & { schedules: Timetable[] },
  fromMs: number,
  toMs: number,
  nowMs: number,
): WindowView[] {
  return facts.schedules
    .flatMap((schedule) => workedWindows(schedule, facts.rounds, fromMs, toMs))
    .sort(byOpening)
    .flatMap((window) => viewWindow(facts, window, nowMs) ?? []);
}
