import * as z from 'zod';
import { type Stamp, stampSchema } from '../sync/stamp.ts';

/** What a supervisor has, and has not, put their name to in one round. */
export const oversightSchema = z.object({
  /** The last event that added to the round's work. A review names this as its `throughSeq`. */
  changedSeq: z.int(),
  /** Operators who have worked without their PIN since anyone last vouched for them here. */
  unvouched: z.array(stampSchema.shape.by),
  review: z.object({ stamp: stampSchema, throughSeq: z.int() }).optional(),
});
export type Oversight = z.infer<typeof oversightSchema>;

export const NO_OVERSIGHT: Oversight = { changedSeq: 0, unvouched: [] };

export function oversightAfterWork(oversight: Oversight, { seq, by, flags }: Stamp): Oversight {
  const { unvouched } = oversight;
  const isNew = flags?.includes('unverified') && !unvouched.some(({ id }) => id === by.id);
  return { ...oversight, changedSeq: seq, unvouched: isNew ? [...unvouched, by] : unvouched };
}

export const REVIEW_STATES = ['unreviewed', 'signed_off', 'amended'] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

export function reviewState({ review, changedSeq }: Oversight): ReviewState {
  if (!review) return 'unreviewed';
  return changedSeq > review.throughSeq ? 'amended' : 'signed_off';
}
