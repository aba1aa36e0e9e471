import * as z from 'zod';
import { done, endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import { equipmentIdSchema } from '../equipment/equipment.ts';
import { filledText, text, uuid } from '../text.ts';
import { LANGUAGES } from '../words/languages.ts';
import { commandStatusSchema, faultSchema } from './command.ts';
import { candidateSchema, MAX_LENGTHS, quantitySchema, taskSchema } from './task.ts';

/** A command as a supervisor follows it. */
const authorisationSchema = z.object({
  id: z.string(),
  version: z.int(),
  candidate: candidateSchema,
  quantity: z.int(),
  status: commandStatusSchema,
  authorisedBy: z.string(),
  authorisedAtMs: z.number(),
  deliveries: z.int(),
  deliveredAtMs: z.number().nullable(),
  lastDeliveredAtMs: z.number().nullable(),
  acknowledgedAtMs: z.number().nullable(),
  withdrawnAtMs: z.number().nullable(),
  fault: faultSchema.nullable(),
});
export type Authorisation = z.infer<typeof authorisationSchema>;

export const taskDetailSchema = z.object({
  task: taskSchema,
  /** How the claim stands, while the task is held. */
  claim: z
    .object({ state: z.enum(['live', 'lapsed', 'revoked', 'disabled']), heardAtMs: z.number() })
    .optional(),
  /** Set once the holder of its delivered order has handed the shift over. */
  handedOver: z.object({ to: z.string(), atMs: z.number() }).optional(),
  /** Newest first. Only the first can be other than withdrawn. */
  authorisations: z.array(authorisationSchema),
  /** Its finding now: its own, one that this has joined or, while it is unfinished, an open repeat. */
  finding: z.object({ id: z.string(), closed: z.boolean() }),
  /** The other tasks that ask for its SKU on that finding. */
  duplicates: z.array(taskSchema.pick({ id: true, sku: true, quantity: true, opened: true })),
});
export type TaskDetail = z.infer<typeof taskDetailSchema>;

export function activeAuthorisation({ authorisations }: TaskDetail): Authorisation | undefined {
  return authorisations.find(({ withdrawnAtMs }) => withdrawnAtMs === null);
}

export const taskFilterSchema = z.object({
  /** An order is a task with an authorisation that has not been withdrawn. */
  show: z.enum(['unfinished', 'orders', 'all']).optional(),
  /** With the unfinished tasks of the closed findings that it repeats. */
  findingId: uuid.optional(),
  /** For any finding on this equipment. */
  equipmentId: equipmentIdSchema.optional(),
});
export type TaskFilter = z.infer<typeof taskFilterSchema>;

export const listTasks = endpoint({
  method: 'get',
  path: '/sites/{siteId}/tasks',
  summary: 'List tasks, the most recently opened first',
  access: 'viewer',
  query: pageQuery.extend(taskFilterSchema.shape),
  response: pageOf(taskDetailSchema),
});

export const getTask = endpoint({
  method: 'get',
  path: '/sites/{siteId}/tasks/{taskId}',
  summary: 'Get a task with its candidates and every authorisation it has had',
  access: 'viewer',
  response: taskDetailSchema,
});

const note = text(MAX_LENGTHS.note).optional();
const decisionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('authorise'), candidateKey: uuid, quantity: quantitySchema }),
  z.object({ kind: z.literal('send_back'), note: filledText(MAX_LENGTHS.note) }),
  z.object({ kind: z.literal('cancel'), note: filledText(MAX_LENGTHS.note) }),
  /** With `reauthorise`, whoever claims it next gets a command for the same part and quantity. */
  z.object({ kind: z.literal('release'), reauthorise: z.boolean(), note }),
  /** After a restore: it stands as shown. */
  z.object({ kind: z.literal('carry_on') }),
  /** Its mismatches have been read. Every other decision says so too. */
  z.object({ kind: z.literal('see') }),
  /** The part of a delivered order is still on its way. */
  z.object({ kind: z.literal('keep_waiting') }),
]);
export type Decision = z.infer<typeof decisionSchema>;

export const decideTask = endpoint({
  method: 'post',
  path: '/sites/{siteId}/tasks/{taskId}/decisions',
  summary: 'Decide on a task: authorise, send back, cancel, release, carry on, see or keep waiting',
  access: 'supervisor',
  body: z.object({ revision: z.int(), decision: decisionSchema }),
  response: done,
});

export const exportOrders = endpoint({
  method: 'get',
  path: '/sites/{siteId}/orders.csv',
  summary: 'Export the authorised orders for purchasing, one line for each task',
  access: 'viewer',
  query: z.object({ language: z.enum(LANGUAGES).optional() }),
  response: 'text/csv',
});
