import * as z from 'zod';
import { roundSummarySchema } from '../rounds/api.ts';
import { type Oversight, REVIEW_STATES, reviewState } from '../rounds/oversight.ts';
import { uuid } from '../text.ts';
import { standingSchema, WINDOW_STATES, windowViewSchema } from './window.ts';

/** A window, a round that lies in none, or a window with its round. */
export const listedRoundSchema = z.object({
  roundId: z.string(),
  checklistId: z.string(),
  title: z.string(),
  /** When its window opens or, with none, when it was started. */
  atMs: z.number(),
  ...standingSchema.pick({ state: true, overdue: true }).shape,
  window: windowViewSchema.optional(),
  round: roundSummarySchema.optional(),
});
export type ListedRound = z.infer<typeof listedRoundSchema>;

/** A round must pass every filter that is given. */
export const roundFilterSchema = z.object({
  checklistId: uuid.optional(),
  /** Began it, finished it, skipped it or gave one of its answers. */
  operatorId: uuid.optional(),
  state: z.enum(WINDOW_STATES).optional(),
  review: z.enum(REVIEW_STATES).optional(),
  abnormal: z.literal('yes').optional(),
  unverified: z.literal('yes').optional(),
});
export type RoundFilter = z.infer<typeof roundFilterSchema>;

/** A listed round whose answers have not been read. Only they tell a finished round from an incomplete one. */
export interface Outline extends Omit<ListedRound, 'round'> {
  oversight?: Oversight;
}

/** Whether its answers are worth reading. */
export function mayPass({ checklistId, state, oversight }: Outline, filter: RoundFilter): boolean {
  const mayHaveGaps = state === 'done' || state === 'late';
  if (filter.checklistId && filter.checklistId !== checklistId) return false;
  if (filter.state && filter.state !== state && !(filter.state === 'incomplete' && mayHaveGaps))
    return false;
  if (!oversight)
    return !(filter.operatorId || filter.review || filter.abnormal || filter.unverified);
  if (filter.review && filter.review !== reviewState(oversight)) return false;
  return !filter.unverified || oversight.unvouched.length > 0;
}

/** For one that `mayPass`. The operator is left to the query that reads the answers. */
export function passes({ state, round }: ListedRound, filter: RoundFilter): boolean {
  return (filter.state ?? state) === state && (!filter.abnormal || !!round?.abnormal);
}
