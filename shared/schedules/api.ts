import * as z from 'zod';
import { endpoint } from '../api/endpoint.ts';
import { uuid } from '../text.ts';
import { planSchema, scheduleSchema, scheduleStatusSchema } from './schedule.ts';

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
