import * as z from 'zod';
import { slotSchema } from '../checklists/timing.ts';
import { text, uuid } from '../text.ts';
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

export const MAX_OUTAGES_NAMED = 1000;

/** The outages that the tablet showed. It may not have heard that one had begun, or ended. */
export const outageIdsSchema = z.array(uuid).max(MAX_OUTAGES_NAMED);

/** A finished round has the terms of the signature that finished it, and these two from it. */
export const keptTermsSchema = termsSchema.extend({
  checklistVersion: z.int().optional(),
  outageIds: outageIdsSchema.optional(),
});
