import * as z from 'zod';
import { slotSchema } from '../checklists/timing.ts';
import { epochMs, text, uuid } from '../text.ts';
import { isTimeZone } from '../time.ts';

/**
 * What decides which checks a round asks, beside its checklist and answers. Requests carry it, so
 * that no later change to a schedule or a site can alter it. Those of 0.1.0 carry none.
 */
export const termsSchema = z.object({
  timeZone: text(64).refine(isTimeZone, 'is not a time zone'),
  slot: slotSchema.optional(),
});
export type Terms = z.infer<typeof termsSchema>;

export const windowRefSchema = z.object({
  scheduleId: uuid,
  opensAtMs: epochMs.min(0).max(2 ** 48 - 1),
});
export type WindowRef = z.infer<typeof windowRefSchema>;

/** Enough to create the round, so that no request depends on another having arrived (S8). */
export const roundRefSchema = z.object({
  id: uuid,
  checklistId: uuid,
  checklistVersion: z.int32().min(1),
  checklistDigest: text(64).optional(),
  window: windowRefSchema.optional(),
  terms: termsSchema.optional(),
});
export type RoundRef = z.infer<typeof roundRefSchema>;

/** Tablets that cannot talk to each other still meet in the same round (S8). */
export function scheduledRoundId({ scheduleId, opensAtMs }: WindowRef): string {
  return scheduleId.slice(0, 24) + opensAtMs.toString(16).padStart(12, '0');
}
