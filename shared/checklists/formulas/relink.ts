import { withInputs } from '../../checks/formula.ts';
import type { Check, Section } from '../checklist.ts';
import { measureOf } from '../value.ts';
import { BANDS, formulaOf, SIDES } from './links.ts';

/** A check whose formulas follow their inputs to new ids, as in a copy or an import. */
export function relinked<Item extends Check | Section>(
  item: Item,
  follow: (checkId: string) => string,
): Item {
  if (!('kind' in item)) return item;
  const formula = formulaOf(item);
  const changes: Record<string, object> = formula ? { formula: withInputs(formula, follow) } : {};
  for (const band of BANDS) {
    const limits = measureOf(item)?.[band];
    for (const field of SIDES.map((side) => `${side}Formula` as const)) {
      if (limits?.[field])
        changes[band] = { ...limits, ...changes[band], [field]: withInputs(limits[field], follow) };
    }
  }
  return { ...item, ...changes };
}
