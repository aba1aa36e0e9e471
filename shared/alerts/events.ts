import * as z from 'zod';
import { gradeSchema } from '../checks/rules.ts';
import { findingEvents } from '../findings/events.ts';
import { event, withChanges } from '../log/event-table.ts';
import { channelSettingsSchema } from './channel.ts';

const channels = z.array(z.object({ id: z.string(), name: z.string() }));

/** The alerts' part of the event catalogue. */
export const alertEvents = {
  'alert_channel.added': event('site', channelSettingsSchema.shape),
  'alert_channel.changed': event('site', {
    ...channelSettingsSchema.shape,
    secretChanged: z.boolean().optional(),
    ...withChanges,
  }),
  'alert_channel.removed': event('site', { name: z.string() }),
  /** An authorised order has stopped on its way. `reason` and `urgency` are the inbox's. */
  'task.stranded': event('tasks', {
    sku: z.string(),
    findingTitle: z.string(),
    reason: z.string(),
    urgency: gradeSchema,
    sinceMs: z.number(),
  }),
  /** A channel's receiver accepted word of a High finding. `alertSeq` is the event that it told of. */
  'finding.alerted': event('findings', { title: z.string(), alertSeq: z.int(), channels }),
  /** Nobody has acknowledged it `minutes` after the event `raisedSeq`, so `channels` are to be told. */
  'finding.escalated': event('findings', {
    ...findingEvents['finding.opened'].data.shape,
    raisedSeq: z.int(),
    minutes: z.int(),
    step: z.enum(['again', 'next']),
    channels,
    /** The latest of what has been written on it, apart from `entry`'s note, newest first. */
    notes: z.array(z.object({ by: z.string(), atMs: z.number(), note: z.string() })).optional(),
    /** What an operator has done about it meanwhile. */
    since: z.enum(['closed', 'corrected']).optional(),
  }),
};
