import * as z from 'zod';
import type { Formula } from '../../checks/formula.ts';
import type { Check } from '../checklist.ts';
import { withKind } from '../edit.ts';
import { measureOf } from '../value.ts';
import { BANDS, SIDES } from './links.ts';

/** Where a formula goes in a reading: in place of its value, or of one of its limits. */
export const slotSchema = z.union([
  z.literal('formula'),
  z.object({ band: z.enum(BANDS), side: z.enum(SIDES), exclusive: z.boolean().optional() }),
]);
export type Slot = z.infer<typeof slotSchema>;

export function withFormula(check: Check, slot: Slot, formula: Formula): Check {
  if (slot === 'formula') return { ...withKind(check, 'calculated'), formula } as Check;
  const { band, side, exclusive } = slot;
  const { [side]: _, [`${side}Exclusive` as const]: __, ...other } = measureOf(check)?.[band] ?? {};
  const end = { [`${side}Formula`]: formula, ...(exclusive && { [`${side}Exclusive`]: true }) };
  return { ...check, [band]: { ...other, ...end } };
}
