import * as z from 'zod';
import { event } from '../log/event-table.ts';
import { lossSchema, lostWorkSchema } from './api.ts';

const returned = {
  /** When the row last changed before it was lost, as far as its seal tells. */
  asOfMs: z.number(),
  /** Only an admin's word says that this server once issued it. */
  unproved: z.boolean().optional(),
};
const titled = { title: z.string(), ...returned };
const need = { need: z.string(), title: z.string() };

/** Both logs are the same up to `sharedSeq`. The one that was replaced ended as given. */
const replacedLogSchema = z.object({ sharedSeq: z.int(), lastSeq: z.int(), lastHash: z.string() });
export type ReplacedLog = z.infer<typeof replacedLogSchema>;

export const restoreEvents = {
  'site.restored': event('site', {
    /** The time that the backup reaches. If it does not say, that of its last event. */
    backupAtMs: z.number(),
    loss: lossSchema.nullable(),
    /** The time that was asked for, where the restore was to undo what came after it. */
    wentBackToMs: z.number().optional(),
    /** Given if the database that was replaced could be read. */
    replacedLog: replacedLogSchema.optional(),
  }),
  'site.recovered': event('site', {
    recovered: z.int(),
    rejected: z.int(),
    unreported: z.array(z.string()),
    missing: z.int().optional(),
  }),

  'operator.returned': event('people', {
    name: z.string(),
    disabled: z.boolean().optional(),
    pinReset: z.boolean().optional(),
    ...returned,
  }),
  'checklist.returned': event('checklists', {
    ...titled,
    version: z.int(),
    digest: z.string(),
    /** New rounds start on it. */
    inUse: z.boolean(),
  }),
  'schedule.returned': event('schedules', titled),
  'outage.returned': event('checklists', titled),
  'document.returned': event('equipment', titled),
  'equipment.returned': event('equipment', { id: z.string(), ...titled }),
  'tablet.returned': event('tablets', { name: z.string() }),
  'tablet.admitted': event('tablets', { name: z.string() }),

  // Requests that once had receipts, and that the log lacked at this point.
  'work.lost': event('site', { ...lostWorkSchema.shape, requestIds: z.array(z.string()) }),
  // Those of a batch's requests that had had a receipt before, and were new to this log.
  'work.returned': event('site', {
    name: z.string(),
    accepted: z.int(),
    rejectedIds: z.array(z.string()),
  }),
  'work.waiting': event('site', need),
  'work.admitted': event('site', need),
  'work.refused': event('site', need),
};
