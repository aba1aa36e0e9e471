import type { Formula } from '../../checks/formula.ts';
import { type Limits, rangeText } from '../../checks/range.ts';
import type { Words } from '../../words/words.ts';
import { criticalLimitsText } from '../critical.ts';
import type { Place } from '../places.ts';
import { measureOf } from '../value.ts';
import { limitsOf, withUnit } from '../value-text.ts';
import { formulaOf } from './links.ts';
import { formulaText } from './print.ts';

export function textAt({ section, check }: Place, formula: Formula): string {
  return formulaText(formula, { checks: section.checks, ownId: check.id });
}

/** "= [Flow] - [Return]"; empty for a check that is not calculated. */
export function equationAt(place: Place): string {
  const formula = formulaOf(place.check);
  return formula ? `= ${textAt(place, formula)}` : '';
}

export function rangeTextAt(place: Place, limits: Limits | undefined): string {
  return rangeText(limits, (formula) => textAt(place, formula));
}

/** As `limitsOf`, with relative limits spelt out: "< [Supply] + 10". */
export function limitsAt(place: Place): string {
  const measure = measureOf(place.check);
  return measure ? rangeTextAt(place, measure.normal) : limitsOf(place.check);
}

export function limitsTextAt(place: Place): string {
  return withUnit(limitsAt(place), place.check);
}

export function criticalTextAt(place: Place, t: Words): string {
  return criticalLimitsText(place.check, t, (formula) => textAt(place, formula));
}
