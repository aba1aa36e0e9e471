import * as z from 'zod';
import { type EventIn, event } from '../log/event-table.ts';
import { stampSchema } from '../sync/stamp.ts';
import { faultSchema } from './command.ts';

const noted = { note: z.string().optional() };
const ofCommand = { commandId: z.string() };
const ofDelivery = { ...ofCommand, commandSha256: z.string() };
const part = {
  sku: z.string(),
  quantity: z.int(),
  findingId: z.string(),
  findingTitle: z.string(),
};

/** The tasks' part of the event catalogue. */
export const taskEvents = {
  'task.opened': event('tasks', part),
  'task.claimed': event('tasks', { executionId: z.string(), operator: stampSchema.shape.by }),
  'task.resumed': event('tasks', { executionId: z.string(), generation: z.int() }),
  'task.proposed': event('tasks', {}),
  'task.no_part': event('tasks', {}),
  'task.mismatch': event('tasks', {}),
  'task.matches': event('tasks', {}),
  'task.late_match': event('tasks', {}),
  'task.sent_back': event('tasks', noted),
  'task.released': event('tasks', noted),
  'task.cancelled': event('tasks', noted),
  'task.authorised': event('tasks', {
    ...part,
    ...ofCommand,
    taskId: z.string(),
    // Above 1, it takes the place of the task's earlier order.
    version: z.int(),
    title: z.string(),
    price: z.string(),
  }),
  'task.authorisation_withdrawn': event('tasks', { ...ofCommand, reason: z.string() }),
  'task.verification_failed': event('tasks', { ...ofCommand, fault: faultSchema }),
  // A repeated acknowledgement has cleared that fault.
  'task.verification_passed': event('tasks', ofCommand),
  'task.mismatch_seen': event('tasks', {}),
  'task.kept_waiting': event('tasks', { untilMs: z.number() }),
  'task.flagged': event('tasks', {}),
  'task.carried_on': event('tasks', {}),
  ORDER_AUTHORIZATION_DELIVERED: event('tasks', ofDelivery),
  ORDER_AUTHORIZATION_ACKNOWLEDGED: event('tasks', ofDelivery),
};
export type TaskEvents = typeof taskEvents;
export type TaskEvent = EventIn<TaskEvents>;
