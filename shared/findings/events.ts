import * as z from 'zod';
import { valueSchema } from '../checklists/value.ts';
import { rangeSchema } from '../checks/range.ts';
import { event, withChanges } from '../log/event-table.ts';
import {
  CAUSES,
  findingEntrySchema,
  findingRefSchema,
  findingSchema,
  sightingSchema,
} from './finding.ts';

const ofRequest = { requestId: z.string(), ...withChanges };

/** `entry` is the answer or action that caused it, with who, when, the value and its limits. */
const news = {
  ...findingRefSchema.omit({ id: true }).shape,
  cause: z.enum(CAUSES),
  assignee: z.string().optional(),
  entry: findingEntrySchema,
};

const byWhom = { by: z.string(), atMs: z.number() };

const jobSchema = findingSchema
  .pick({ title: true, place: true, severity: true, assignee: true, due: true, workOrder: true })
  .extend({
    critical: z.boolean(),
    machine: z.object({ id: z.string(), code: z.string().optional(), name: z.string() }).optional(),
    /** The latest abnormal answer. */
    reading: sightingSchema
      .pick({ value: true, unit: true, abnormal: true, normal: true, use: true, perDay: true })
      .extend({
        ...byWhom,
        criticalLimits: rangeSchema.optional(),
        corrected: z.boolean(),
        /** With `corrected`: the answer that stands in its place. */
        correction: z
          .object({ ...byWhom, value: valueSchema, reason: z.string().optional() })
          .optional(),
      })
      .optional(),
    /** Who did what the event tells of, and what they wrote. */
    by: z.string().optional(),
    note: z.string().optional(),
    /** Only when it is sent to a CMMS. */
    notes: z.array(z.object({ ...byWhom, note: z.string() })).optional(),
  });
export type Job = z.infer<typeof jobSchema>;

/** The events that 0.1.0 wrote have no `finding`. */
const withJob = { ...ofRequest, finding: jobSchema.optional() };

/** The findings' part of the event catalogue. */
export const findingEvents = {
  'finding.opened': event('findings', news),
  'finding.worsened': event('findings', { ...news, ...withChanges }),
  /** An operator added something that makes it no worse. It follows the entry's own event. */
  'finding.remarked': event('findings', {
    ...findingRefSchema.omit({ id: true }).shape,
    entry: findingEntrySchema,
    critical: z.boolean(),
    /** It was not waiting for a supervisor until now. */
    wasSeen: z.boolean(),
  }),
  'finding.seen': event('findings', ofRequest),
  'finding.corrected': event('findings', ofRequest),
  'finding.reported': event('findings', ofRequest),
  'finding.commented': event('findings', ofRequest),
  'finding.rated': event('findings', ofRequest),
  'finding.assigned': event('findings', withJob),
  'finding.due_set': event('findings', withJob),
  'finding.overdue': event('findings', { finding: jobSchema }),
  'finding.linked': event('findings', withJob),
  /** A supervisor asked for it to go to the CMMS. */
  'finding.sent': event('findings', withJob),
  /** A channel's receiver took the `finding.sent` that has this `seq`. */
  'finding.delivered': event('findings', { sentSeq: z.int(), channel: z.string() }),
  'finding.acknowledged': event('findings', ofRequest),
  'finding.closed': event('findings', withJob),
  'finding.reopened': event('findings', ofRequest),
  /** A merge was undone, and what was seen on the other machine went to the finding `toId`. */
  'finding.parted': event('findings', { toId: z.string() }),
  'finding.kept_open': event('findings', ofRequest),
};
export type FindingEvents = typeof findingEvents;
