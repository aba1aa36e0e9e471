import * as z from 'zod';
import { requestTimeSchema } from './clock.ts';

/** Why a request can never apply. Screens word these; `detail` adds the particulars. */
export const REJECTIONS = [
  'malformed',
  'unknown_kind',
  'id_reused',
  'not_allowed',
  'unknown_operator',
  'unknown_checklist',
  'unknown_check',
  'wrong_round',
  'wrong_value',
  'reason_needed',
] as const;
export type Rejection = (typeof REJECTIONS)[number];

export const outcomeSchema = z.enum(['accepted', 'conflict', 'rejected']);

/** The server's permanent verdict on one request (S2). */
export const receiptSchema = z.object({
  /** Null only where the request had no id that could be read. */
  requestId: z.string().nullable(),
  sha256: z.string(),
  outcome: outcomeSchema,
  seq: z.int(),
  /** For a confirm: the answer's version after it. */
  version: z.int().optional(),
  /** When it was made, where that is not simply its `createdAtMs`. */
  time: requestTimeSchema.optional(),
  // Any text, so that a tablet can store a newer server's reasons.
  reason: z.string().optional(),
  detail: z.string().optional(),
});
export type Receipt = z.infer<typeof receiptSchema>;
export type Verdict = Pick<Receipt, 'outcome' | 'version' | 'reason' | 'detail'>;

/** Rejections that are made good once the site has what the request names (R8). */
export const LACKS: Rejection[] = ['unknown_operator', 'unknown_checklist'];

export function onlyLacked({ reason }: Receipt): boolean {
  return LACKS.includes(reason as Rejection);
}
