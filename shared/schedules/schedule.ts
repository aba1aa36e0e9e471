import * as z from 'zod';
import { calendarDate } from '../calendar-date.ts';
import { crewSchema } from '../operators/crews.ts';
import { filledText, timeOfDay } from '../text.ts';
import { isLong, type LongKind, leastEvery, MAX_EVERY, takesNotice } from './repeat-kinds.ts';

/** Those that divide a day, so that every day has the same times. */
export const HOUR_STEPS = [1, 2, 3, 4, 6, 8, 12] as const;
/** A month with fewer days uses its last. */
export const LAST_DAY = 31;
export const MAX_SHIFTS = 8;
export const LAST_WEEK = -1;
export const WEEKS_OF_MONTH = [1, 2, 3, 4, LAST_WEEK] as const;
export const WEEK_NAMES = {
  1: 'first',
  2: 'second',
  3: 'third',
  4: 'fourth',
  [LAST_WEEK]: 'last',
} as const;
/** However seldom a schedule repeats, its window closes after this long. */
export const MAX_WINDOW_MONTHS = 12;
export const MAX_WINDOW_MINUTES = 366 * 24 * 60;
export const MAX_GRACE_MINUTES = 31 * 24 * 60;
export const USUAL_GRACE_MINUTES = 120;
export const MAX_NOTICE_DAYS = 366;

/** 1 is Monday. */
const weekday = z.int().min(1).max(7);
const weekdays = z.array(weekday).min(1).max(7);
const day = z.int().min(1).max(LAST_DAY);

const dayOfMonthSchema = z.union([
  z.object({ day }),
  z.object({ week: z.literal(WEEKS_OF_MONTH), weekday }),
]);
export type DayOfMonth = z.infer<typeof dayOfMonthSchema>;

function counted<Kind extends LongKind>(kind: Kind) {
  const every = z.int().min(leastEvery(kind)).max(MAX_EVERY[kind]);
  return z.object({ kind: z.literal(kind), every, start: calendarDate, time: timeOfDay });
}

/** It ends on the next day if `to` is not after `from`. */
const shiftSchema = z.object({ name: filledText(60), from: timeOfDay, to: timeOfDay });
export type Shift = z.infer<typeof shiftSchema>;

/** When windows open, by the site's wall clock. */
export const repeatSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('hours'),
    everyHours: z.literal(HOUR_STEPS),
    time: timeOfDay,
    weekdays: weekdays.optional(),
  }),
  z.object({
    kind: z.literal('times'),
    times: z.array(timeOfDay).min(1).max(48),
    weekdays: weekdays.optional(),
  }),
  z.object({
    kind: z.literal('shifts'),
    shifts: z
      .array(shiftSchema)
      .min(1)
      .max(MAX_SHIFTS)
      .refine(
        (shifts) => new Set(shifts.map(({ from }) => from)).size === shifts.length,
        'has two shifts that start at the same time',
      ),
    weekdays: weekdays.optional(),
  }),
  z.object({ kind: z.literal('daily'), time: timeOfDay, weekdays: weekdays.optional() }),
  z.object({ kind: z.literal('weekly'), time: timeOfDay, weekdays }),
  z.object({ kind: z.literal('monthly'), time: timeOfDay, day }),
  // The first window opens on `start` or, with `on`, on that day of its month.
  counted('days'),
  counted('weeks'),
  counted('months').extend({ on: dayOfMonthSchema.optional() }),
  counted('years').extend({ on: dayOfMonthSchema.optional() }),
]);
export type Repeat = z.infer<typeof repeatSchema>;

export type LongRepeat = Extract<Repeat, { start: string }>;
export type ShortRepeat = Exclude<Repeat, LongRepeat>;

const minutes = z.int().min(1).max(MAX_WINDOW_MINUTES);
const months = z.int().min(1).max(MAX_WINDOW_MONTHS);

/** What a supervisor writes. */
export const planSchema = z.object({
  name: filledText(100),
  repeat: repeatSchema,
  /** From opening. A round finished after it is late. By default, when the window closes. */
  dueMinutes: minutes.optional(),
  /** From opening. At the latest, a window closes when its shift ends or the next one opens. */
  openMinutes: minutes.optional(),
  /** The same two in calendar months, for a long repeat. */
  dueMonths: months.optional(),
  openMonths: months.optional(),
  /** From closing: how long tablets have to report before a window counts as missed. */
  graceMinutes: z.int().min(0).max(MAX_GRACE_MINUTES),
  /** Before opening: how long a window shows as coming. For the default, see `noticeDaysOf`. */
  noticeDays: z.int().min(0).max(MAX_NOTICE_DAYS).optional(),
  /** Its rounds come first for this crew, and stay open to everybody. */
  crew: crewSchema.optional(),
});
export type Plan = z.infer<typeof planSchema>;

/** A setting that the plan has no use for, given its repeat and its other settings. */
export function misfitOf(plan: Plan): 'dueMonths' | 'openMonths' | 'noticeDays' | undefined {
  if (plan.dueMonths && (plan.dueMinutes || !isLong(plan.repeat))) return 'dueMonths';
  if (plan.openMonths && (plan.openMinutes || !isLong(plan.repeat))) return 'openMonths';
  return plan.noticeDays && !takesNotice(plan.repeat.kind) ? 'noticeDays' : undefined;
}

/** The plan without such settings. */
export function fitted(plan: Plan): Plan {
  const misfit = misfitOf(plan);
  return misfit ? fitted({ ...plan, [misfit]: undefined }) : plan;
}

/** A plan in one time zone. It owns the windows that open in its span, however they end. */
const revisionSchema = planSchema.extend({
  timeZone: z.string(),
  fromMs: z.number(),
  untilMs: z.number().optional(),
});
export type Revision = z.infer<typeof revisionSchema>;

export const scheduleStatusSchema = z.enum(['active', 'paused', 'ended']);
export type ScheduleStatus = z.infer<typeof scheduleStatusSchema>;

export const scheduleSchema = z.object({
  id: z.string(),
  checklistId: z.string(),
  /** How many times it has been saved. */
  version: z.int(),
  status: scheduleStatusSchema,
  plan: planSchema,
  /** Oldest first, with gaps where it was paused or its checklist retired. */
  revisions: z.array(revisionSchema),
});
export type Schedule = z.infer<typeof scheduleSchema>;

/** A checklist's schedules that have not ended. */
export function runningSchedules(all: Schedule[], checklistId: string): Schedule[] {
  return all.filter((each) => each.checklistId === checklistId && each.status !== 'ended');
}

/** Something that happened to a schedule, its checklist or its site. */
export interface ScheduleChange {
  atMs: number;
  plan?: Plan;
  status?: ScheduleStatus;
  timeZone?: string;
  retired?: boolean;
}

/** A change only ever ends the last revision and starts another, so the past is never rewritten. */
export function revisionsAfter(changes: ScheduleChange[]): Revision[] {
  const revisions: Revision[] = [];
  let state: ScheduleChange = { atMs: -Infinity };
  for (const change of changes) {
    const before = state;
    // The clocks of two server processes may differ a little.
    state = { ...before, ...change, atMs: Math.max(before.atMs, change.atMs) };
    const { atMs, plan, status, timeZone, retired = false } = state;
    if (!change.plan && timeZone === before.timeZone && retired === Boolean(before.retired))
      continue;

    const last = revisions.at(-1);
    if (last) last.untilMs ??= atMs;
    if (plan && timeZone && status === 'active' && !retired) {
      revisions.push({ ...plan, timeZone, fromMs: atMs });
    }
  }
  return revisions;
}
