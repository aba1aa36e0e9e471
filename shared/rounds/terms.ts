import * as z from 'zod';
import { termsSchema } from '../answers/round-ref.ts';
import { uuid } from '../text.ts';

export const MAX_OUTAGES_NAMED = 1000;

/** The outages that the tablet showed. It may not have heard that one had begun, or ended. */
export const outageIdsSchema = z.array(uuid).max(MAX_OUTAGES_NAMED);

/** A finished round has the terms of the signature that finished it, and these two from it. */
export const keptTermsSchema = termsSchema.extend({
  checklistVersion: z.int().optional(),
  outageIds: outageIdsSchema.optional(),
});
