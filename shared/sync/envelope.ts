import * as z from 'zod';
import { epochMs, uuid } from '../text.ts';
import { clockOffsetSchema } from './clock.ts';

export const envelopeSchema = z.object({
  requestId: uuid,
  schema: z.literal(1),
  kind: z.string().max(40),
  /** Null from the console, where the signed-in user is the author. */
  operatorId: uuid.nullable(),
  /** The operator went on without their PIN. */
  unverified: z.boolean().optional(),
  /** By the maker's own clock. */
  createdAtMs: epochMs,
  /** How far that clock was known to be ahead of the server's, at the tap (C1). */
  clockOffsetMs: clockOffsetSchema.optional(),
  body: z.unknown(),
});
