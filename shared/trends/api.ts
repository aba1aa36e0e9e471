import * as z from 'zod';
import { endpoint } from '../api/endpoint.ts';
import { periodQuery } from '../api/period.ts';
import { rangeSchema } from '../checks/range.ts';
import { abnormalitySchema } from '../checks/rules.ts';

export const MAX_TREND_DAYS = 370;
export const MAX_TREND_POINTS = 20_000;

const pointSchema = z.object({
  roundId: z.string(),
  /** When it was read. A later correction changes the reading, and leaves it in its round. */
  atMs: z.number(),
  /** In the unit of its checklist version, which `limits` gives. */
  reading: z.number(),
  /** How many it was typed with. */
  decimals: z.int().optional(),
  checklistVersion: z.int(),
  abnormal: abnormalitySchema.optional(),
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
});
export type TrendLimits = z.infer<typeof limitsSchema>;

const trendSchema = z.object({
  /** Oldest first. */
  points: z.array(pointSchema),
  /** Oldest first: every version that was current in the period, or that a point was made on. */
  limits: z.array(limitsSchema),
});
export type Trend = z.infer<typeof trendSchema>;

export const getTrend = endpoint({
  method: 'get',
  path: '/sites/{siteId}/checklists/{checklistId}/checks/{checkId}/trend',
  summary: "List a check's readings in a period, with the limits of each checklist version",
  access: 'viewer',
  query: periodQuery(MAX_TREND_DAYS),
  response: trendSchema,
});
