import * as z from 'zod';
import { findingRefSchema } from '../findings/finding.ts';
import { stampSchema } from '../sync/stamp.ts';
import { filledText, sha256Hex, uuid } from '../text.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time.ts';

export const LEASE_MS = 10 * MINUTE_MS;
/** How long an order may wait for a tablet before a supervisor is told. */
export const UNDELIVERED_MS = 15 * MINUTE_MS;
/** How long a delivered order may wait for its check: the longest usual shift. */
export const UNCHECKED_MS = 12 * HOUR_MS;
export const KEEP_WAITING_DAYS = 3;
export const KEEP_WAITING_MS = KEEP_WAITING_DAYS * DAY_MS;
export const MAX_MISMATCHES = 50;
export const MAX_QUANTITY = 9999;
export const MAX_CANDIDATES = 6;
export const MAX_LENGTHS = { title: 200, sku: 100, price: 50, note: 2000 };

export const quantitySchema = z.int().min(1).max(MAX_QUANTITY);

/** A candidate never changes: a corrected one has a new key. */
export const candidateSchema = z.object({
  key: uuid,
  title: filledText(MAX_LENGTHS.title),
  sku: filledText(MAX_LENGTHS.sku),
  /** As quoted, with its currency and unit. Nothing is ever calculated from it. */
  price: filledText(MAX_LENGTHS.price),
  partPhoto: sha256Hex,
  labelPhoto: sha256Hex,
});
export type Candidate = z.infer<typeof candidateSchema>;

/** What is wanted. It never changes. */
export const taskRefSchema = z.object({
  /** The id of the request that opened it. */
  id: uuid,
  finding: findingRefSchema.pick({ id: true, title: true }),
  sku: filledText(MAX_LENGTHS.sku),
  quantity: quantitySchema,
});
export type TaskRef = z.infer<typeof taskRefSchema>;

const UNFINISHED = ['OPEN', 'CLAIMED', 'WAITING_CONFIRMATION'] as const;
const FINISHED = ['CHECKED', 'NO_PART_FOUND', 'CANCELLED'] as const;

const named = z.object({ id: z.string(), name: z.string() });

/** Why a task came back or ended. */
const outcomeSchema = z.object({
  kind: z.enum([
    'sent_back',
    'released',
    'taken_over',
    'cancelled',
    'no_part',
    'matches',
    'mismatch',
  ]),
  by: z.string(),
  atMs: z.number(),
  note: z.string().optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

/** A check at odds with its order: the part was another, or the order had been withdrawn (C11). */
const mismatchSchema = z.object({
  requestId: z.string(),
  by: z.string(),
  atMs: z.number(),
  note: z.string().optional(),
  /** Missing if the server does not have the command, as after a restore. */
  part: candidateSchema.pick({ key: true, title: true, sku: true }).optional(),
  /** The operator said that it matches, and so may have fitted a part that was no longer wanted. */
  lateMatch: z.literal(true).optional(),
  seen: z.object({ by: z.string(), atMs: z.number() }).optional(),
});
export type Mismatch = z.infer<typeof mismatchSchema>;

/** An outcome that an operator has yet to read. `revision` is the one that it made. */
const unreadSchema = outcomeSchema.extend({ operatorId: z.string(), revision: z.int() });
export type Unread = z.infer<typeof unreadSchema>;

/** Every tablet holds this in the clear, so it does not say which part a standing order is for. */
export const taskSchema = taskRefSchema.extend({
  opened: stampSchema,
  status: z.enum([...UNFINISHED, ...FINISHED]),
  /** Goes up with every change, so that no decision is made on an old view. */
  revision: z.int(),
  /** One operator's work on it, on one tablet. It stays when the task finishes. */
  execution: z.object({ id: z.string(), operator: named, tablet: named }).optional(),
  /** How often candidates were sent back. A proposal counts only for the turn it was made in. */
  turn: z.int(),
  /** The last ones proposed. */
  candidates: z.array(candidateSchema),
  outcome: outcomeSchema.optional(),
  /** Set while an authorised order awaits its delivery or its check. */
  order: z
    .object({
      state: z.enum(['undelivered', 'delivered']),
      sinceMs: z.number(),
      /** A supervisor knows that it is unchecked, and will wait until then. */
      waitUntilMs: z.number().optional(),
    })
    .optional(),
  /** Oldest first. None is ever removed. */
  mismatches: z.array(mismatchSchema).optional(),
  /** The latest for each operator (C12). */
  unread: z.array(unreadSchema).optional(),
  /** It may have gone further before a restore, so it waits for a supervisor (C10). */
  restored: z.boolean().optional(),
});
export type Task = z.infer<typeof taskSchema>;

export function isFinished({ status }: Task): boolean {
  return FINISHED.some((each) => each === status);
}

export function isHeldBy(task: Task, operatorId?: string, tabletId?: string): boolean {
  const { execution } = task;
  if (!execution || isFinished(task)) return false;
  return execution.operator.id === operatorId && execution.tablet.id === tabletId;
}

export function unseenMismatches({ mismatches = [] }: Task): Mismatch[] {
  return mismatches.filter(({ seen }) => !seen);
}
