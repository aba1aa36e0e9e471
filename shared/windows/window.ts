import * as z from 'zod';
import { type Assessment, assessmentSchema } from '../rounds/assess.ts';
import { type Round, roundSchema } from '../rounds/round.ts';
import { type Stamp, trustedTimeMs } from '../sync/stamp.ts';

export const windowSchema = z.object({
  /** The id that its round has, or will have (S8). */
  roundId: z.string(),
  scheduleId: z.string(),
  scheduleName: z.string(),
  checklistId: z.string(),
  shift: z.string().optional(),
  crew: z.string().optional(),
  timeZone: z.string(),
  opensAtMs: z.number(),
  dueAtMs: z.number(),
  closesAtMs: z.number(),
  /** The end of the grace period. */
  missedAtMs: z.number(),
  /** Its schedule is counted from a date, and it may stay open for up to a year. */
  long: z.boolean().optional(),
  /** From then it shows as coming. */
  noticeAtMs: z.number().optional(),
  /** It can be walked, and is never missed: see `isOwed`. */
  optional: z.boolean().optional(),
  /** A tablet worked in it before it heard that the schedule had changed. */
  replaced: z.boolean().optional(),
});
export type ScheduleWindow = z.infer<typeof windowSchema>;

export const WINDOW_STATES = [
  'upcoming',
  'due',
  'in_progress',
  'done',
  'late',
  'incomplete',
  'skipped',
  'no_record',
  'missed',
] as const;
export type WindowState = (typeof WINDOW_STATES)[number];

export const REMINDERS = ['coming', 'due_soon', 'overdue'] as const;
export type Reminder = (typeof REMINDERS)[number];

export const standingSchema = z.object({
  state: z.enum(WINDOW_STATES),
  /** Still open and unfinished, and past its due time. */
  overdue: z.boolean().optional(),
  /** Why it was skipped. */
  reason: z.string().optional(),
  finishedAtMs: z.number().optional(),
  /** From the last step that decided the state to its receipt by the server. */
  receiptDelayMs: z.number().optional(),
  /** That step was timed by a clock that the server doubted (S9). */
  clockDoubt: z.boolean().optional(),
});
export type Standing = z.infer<typeof standingSchema>;

export const windowViewSchema = windowSchema.extend({
  ...standingSchema.shape,
  /** The checklist's. */
  title: z.string(),
  round: roundSchema.optional(),
  assessment: assessmentSchema.optional(),
  /** With no round after closing: the tablets that may still hold one. Only the server knows. */
  waitingFor: z.array(z.object({ id: z.string(), name: z.string() })).optional(),
});
export type WindowView = z.infer<typeof windowViewSchema>;

/** The states of a round that lies in no window, and so can be neither late nor missed. */
export const UNSCHEDULED_STATES: Record<Assessment['state'], WindowState> = {
  unfinished: 'in_progress',
  skipped: 'skipped',
  incomplete: 'incomplete',
  finished: 'done',
};

/** A doubted time from before the window opened cannot show that its round was on time. */
function timing(stamp: Stamp, opensAtMs: number): Timing {
  const clockDoubt = stamp.flags?.includes('clock') ?? false;
  const timeMs = trustedTimeMs(stamp);
  const madeAtMs = clockDoubt && timeMs < opensAtMs ? stamp.receivedAtMs : timeMs;
  return { madeAtMs, receiptDelayMs: Math.max(0, stamp.receivedAtMs - madeAtMs), clockDoubt };
}

interface Timing {
  madeAtMs: number;
  receiptDelayMs: number;
  clockDoubt: boolean;
}

/**
 * A window's state. Work counts from when it was done, however long it took to arrive.
 * `hasGaps` says that the round was finished with checks unanswered.
 */
export function standingOf(
  window: Pick<ScheduleWindow, 'opensAtMs' | 'dueAtMs' | 'closesAtMs' | 'missedAtMs'>,
  round: Round | undefined,
  nowMs: number,
  hasGaps = false,
): Standing {
  const { opensAtMs, dueAtMs, closesAtMs, missedAtMs } = window;
  const overdue = nowMs > dueAtMs;
  if (!round) {
    if (nowMs < opensAtMs) return { state: 'upcoming' };
    if (nowMs < closesAtMs) return { state: 'due', overdue };
    return { state: nowMs < missedAtMs ? 'no_record' : 'missed' };
  }

  const { started, finished, skipped } = round;
  const { madeAtMs, ...receipt } = timing(finished ?? skipped ?? started, opensAtMs);
  if (finished) {
    const wholeAtMs = Math.max(madeAtMs, round.filled ? trustedTimeMs(round.filled) : 0);
    const punctuality = wholeAtMs > dueAtMs ? 'late' : 'done';
    return { state: hasGaps ? 'incomplete' : punctuality, finishedAtMs: madeAtMs, ...receipt };
  }
  if (skipped) return { state: 'skipped', reason: skipped.reason, ...receipt };
  return nowMs < closesAtMs
    ? { state: 'in_progress', overdue, ...receipt }
    : { state: 'incomplete', ...receipt };
}
