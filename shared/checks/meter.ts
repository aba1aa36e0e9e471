import * as z from 'zod';
import { plain } from './plain.ts';
import { rangeSchema } from './range.ts';

/** What turns a meter's dial into use. */
export const dialSchema = z.object({
  /** What one unit on the dial is worth. */
  multiplier: z.number().positive().optional(),
  /** Where the dial comes round to zero: 100000 for one of five digits. */
  rollsOverAt: z.number().positive().optional(),
});

export const meterSchema = z.object({
  /** A counter, which should not run backwards. */
  meter: z.boolean().optional(),
  /** Outside this, its use per day is abnormal. */
  perDay: rangeSchema.optional(),
  ...dialSchema.shape,
});

/** A new meter was fitted since the last reading. Both numbers are as the dials showed them. */
export const replacementSchema = z.object({
  /** The old meter's last reading, if anyone knows it. */
  final: z.number().optional(),
  start: z.number(),
});
export type Replacement = z.infer<typeof replacementSchema>;

/** What went through a meter up to one reading. What cannot be known is left out. */
export const useSchema = z.object({
  /** Since the reading before it, with the multiplier. */
  amount: z.number().optional(),
  /** The amount is the new meter's alone, since the old one's last part is unknown. */
  isPartial: z.boolean().optional(),
  perDay: z.number().optional(),
  /** How far the dial's last digit may have put `perDay` out, over a span of less than a day. */
  margin: z.number().optional(),
  across: z.enum(['replacement', 'rollover']).optional(),
  fault: z.enum(['backwards', 'outran']).optional(),
});
export type Use = z.infer<typeof useSchema>;

const HOURS = /^(h|hrs?|hours?|horas?|std|小时|时)\.?$/i;

/** A meter in hours counts running time. */
export function isHours(unit = ''): boolean {
  return HOURS.test(plain(unit));
}
