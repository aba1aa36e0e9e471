import * as z from 'zod';
import { endpoint } from '../api/endpoint.ts';
import { conditionSchema } from '../checklists/checklist.ts';
import { roundSummarySchema } from '../rounds/api.ts';
import { uuid } from '../text.ts';
import { DAY_MS } from '../time.ts';
import { planSchema, scheduleSchema, scheduleStatusSchema } from './schedule.ts';
import { windowViewSchema } from './window.ts';

export const MAX_CALENDAR_DAYS = 45;

const instant = z.coerce.number().int().min(0).max(Date.UTC(3000, 0));

/** From `fromMs` up to `toMs`. */
export function periodQuery(
  maxDays: number,
): z.ZodObject<Record<'fromMs' | 'toMs', typeof instant>> {
  return z
    .object({ fromMs: instant, toMs: instant })
    .refine(({ fromMs, toMs }) => fromMs < toMs && toMs - fromMs <= maxDays * DAY_MS, {
      path: ['toMs'],
      message: `must be after fromMs, by at most ${maxDays} days`,
    });
}

const scheduleInputSchema = z.object({
  basedOn: z.int().min(0),
  checklistId: uuid,
  status: scheduleStatusSchema,
  plan: planSchema,
});
export type ScheduleInput = z.infer<typeof scheduleInputSchema>;

export const listSchedules = endpoint({
  method: 'get',
  path: '/sites/{siteId}/schedules',
  summary: "List a site's schedules, with their revisions",
  access: 'viewer',
  response: z.array(scheduleSchema),
});

export const putSchedule = endpoint({
  method: 'put',
  path: '/sites/{siteId}/schedules/{scheduleId}',
  summary: 'Change, pause or end a schedule from now on; `basedOn` 0 with a new id adds one',
  access: 'supervisor',
  body: scheduleInputSchema,
  response: scheduleSchema,
});

const unreachedCheckSchema = z.object({
  id: z.string(),
  name: z.string(),
  section: z.string(),
  /** Its section's and its own. */
  conditions: z.array(conditionSchema),
});
export type UnreachedCheck = z.infer<typeof unreachedCheckSchema>;

const unreachedSchema = z.object({
  checklistId: z.string(),
  title: z.string(),
  checks: z.array(unreachedCheckSchema),
});
export type Unreached = z.infer<typeof unreachedSchema>;

export const listUnreachedChecks = endpoint({
  method: 'get',
  path: '/sites/{siteId}/unreached-checks',
  summary: "List the checks that no window of their checklist's schedules ever asks",
  access: 'viewer',
  response: z.array(unreachedSchema),
});

const calendarSchema = z.object({
  windows: z.array(windowViewSchema),
  /** Rounds of the period that lie in no window, oldest first. */
  unscheduled: z.array(roundSummarySchema),
});
export type Calendar = z.infer<typeof calendarSchema>;

export const getCalendar = endpoint({
  method: 'get',
  path: '/sites/{siteId}/calendar',
  summary: 'List the windows that open in a period, with their states, and its other rounds',
  access: 'viewer',
  query: periodQuery(MAX_CALENDAR_DAYS),
  response: calendarSchema,
});

export const PRESSING_DAYS = 7;

export const listPressingWindows = endpoint({
  method: 'get',
  path: '/sites/{siteId}/windows/pressing',
  summary: `List the overdue, missed, no-record, incomplete and late windows of the last ${PRESSING_DAYS} days, most pressing first`,
  access: 'viewer',
  response: z.array(windowViewSchema),
});
