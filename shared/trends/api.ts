import * as z from 'zod';
import { endpoint } from '../api/endpoint.ts';
import { periodQuery } from '../api/period.ts';
import { useSchema } from '../checks/meter.ts';
import { rangeSchema } from '../checks/range.ts';
import { verdictSchema } from '../checks/rules.ts';
import { readingSchema } from '../readings/reading.ts';

export const MAX_TREND_DAYS = 370;
export const MAX_TREND_POINTS = 20_000;

const pointSchema = readingSchema.extend({
  /** The check's own checklist, or another that asks the same point. */
  checklistId: z.string(),
  checklistVersion: z.int(),
  /** What it was judged by. */
  normal: rangeSchema.optional(),
  perDay: rangeSchema.optional(),
  ...verdictSchema.shape,
  /** For a meter, from its readings as they stand now. */
  use: useSchema.optional(),
  byName: z.string(),
  inConflict: z.boolean(),
});
export type TrendPoint = z.infer<typeof pointSchema>;

/** What one version of the checklist says of the reading. */
const limitsSchema = z.object({
  version: z.int(),
  publishedAtMs: z.number(),
  unit: z.string().optional(),
  normal: rangeSchema.optional(),
  critical: rangeSchema.optional(),
  meter: z.boolean().optional(),
  perDay: rangeSchema.optional(),
});
export type TrendLimits = z.infer<typeof limitsSchema>;

const trendSchema = z.object({
  /** Oldest first. */
  points: z.array(pointSchema),
  /** Oldest first: each version of the check's own checklist that was current in the period, or was read on. */
  limits: z.array(limitsSchema),
});
export type Trend = z.infer<typeof trendSchema>;

export const getTrend = endpoint({
  method: 'get',
  path: '/sites/{siteId}/checklists/{checklistId}/checks/{checkId}/trend',
  summary:
    "List the readings of a check's point in a period, with the limits of each checklist version",
  access: 'viewer',
  query: periodQuery(MAX_TREND_DAYS),
  response: trendSchema,
});
