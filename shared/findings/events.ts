import * as z from 'zod';
import { event, withChanges } from '../log/event-table.ts';
import { CAUSES, findingEntrySchema, findingRefSchema } from './finding.ts';

const ofRequest = { requestId: z.string(), ...withChanges };

/** `entry` is the answer or action that caused it, with who, when, the value and its limits. */
const news = {
  ...findingRefSchema.omit({ id: true }).shape,
  cause: z.enum(CAUSES),
  assignee: z.string().optional(),
  entry: findingEntrySchema,
};

/** The findings' part of the event catalogue. */
export const findingEvents = {
  'finding.opened': event('findings', news),
  'finding.worsened': event('findings', { ...news, ...withChanges }),
  'finding.seen': event('findings', ofRequest),
  'finding.corrected': event('findings', ofRequest),
  'finding.reported': event('findings', ofRequest),
  'finding.commented': event('findings', ofRequest),
  'finding.rated': event('findings', ofRequest),
  'finding.assigned': event('findings', ofRequest),
  'finding.acknowledged': event('findings', ofRequest),
  'finding.closed': event('findings', ofRequest),
  'finding.reopened': event('findings', ofRequest),
  /** A merge was undone, and what was seen on the other machine went to the finding `toId`. */
  'finding.parted': event('findings', { toId: z.string() }),
  'finding.kept_open': event('findings', ofRequest),
};
export type FindingEvents = typeof findingEvents;
