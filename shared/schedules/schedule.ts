import * as z from 'zod';
import { filledText, timeOfDay } from '../text.ts';

/** Those that divide a day, so that every day has the same times. */
export const HOUR_STEPS = [1, 2, 3, 4, 6, 8, 12] as const;
/** A month with fewer days uses its last. */
export const LAST_DAY = 31;
export const MAX_SHIFTS = 8;
export const MAX_MINUTES = 31 * 24 * 60;

/** 1 is Monday. */
const weekdays = z.array(z.int().min(1).max(7)).min(1).max(7);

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
  z.object({ kind: z.literal('monthly'), time: timeOfDay, day: z.int().min(1).max(LAST_DAY) }),
]);
export type Repeat = z.infer<typeof repeatSchema>;

const minutes = z.int().max(MAX_MINUTES);

/** What a supervisor writes. */
export const planSchema = z.object({
  name: filledText(100),
  repeat: repeatSchema,
  /** From opening. A round finished after it is late. By default, when the window closes. */
  dueMinutes: minutes.min(1).optional(),
  /** From opening. At the latest, a window closes when its shift ends or the next one opens. */
  openMinutes: minutes.min(1).optional(),
  /** From closing: how long tablets have to report before a window counts as missed. */
  graceMinutes: minutes.min(0),
});
export type Plan = z.infer<typeof planSchema>;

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
