import * as z from 'zod';
import { endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import { instant, periodQuery } from '../api/period.ts';
import { conditionSchema } from '../checklists/checklist.ts';
import { roundSummarySchema } from '../rounds/api.ts';
import { listedRoundSchema, roundFilterSchema } from './listed.ts';
import { windowViewSchema } from './window.ts';

export const MAX_CALENDAR_DAYS = 45;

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
  /** Those that opened before the period, and are open in it. */
  stillOpen: z.array(windowViewSchema),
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

export const findRounds = endpoint({
  method: 'get',
  path: '/sites/{siteId}/rounds-and-windows',
  summary:
    'Find rounds and windows, latest first, by default up to now. A long search may give a short or empty page with a `next`, which is the time that it reached',
  access: 'viewer',
  query: pageQuery.extend({
    ...roundFilterSchema.shape,
    fromMs: instant.optional(),
    toMs: instant.optional(),
  }),
  response: pageOf(listedRoundSchema),
});

export const PRESSING_DAYS = 7;

export const listPressingWindows = endpoint({
  method: 'get',
  path: '/sites/{siteId}/windows/pressing',
  summary: `List the overdue, missed, no-record, incomplete and late windows of the last ${PRESSING_DAYS} days, most pressing first`,
  access: 'viewer',
  response: z.array(windowViewSchema),
});

export const listComingWindows = endpoint({
  method: 'get',
  path: '/sites/{siteId}/windows/coming',
  summary:
    'List the windows whose notice has begun, and the latest long window of each schedule until it is done or skipped, by due time',
  access: 'viewer',
  response: z.array(windowViewSchema),
});
