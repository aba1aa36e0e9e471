import { lackText } from '../checklists/formulas/lack.ts';
import { limitsAt, limitsTextAt } from '../checklists/formulas/text.ts';
import type { Place } from '../checklists/places.ts';
import { limitsOf } from '../checklists/value-text.ts';
import type { Words } from '../words/words.ts';
import type { Worked } from './work-out.ts';

/** In one round, relative limits are followed by what they came to: "< [Supply] + 10 °C (< 62)". */
export function limitsOfLine(line: Place & { worked?: Worked }, t: Words): string {
  const { worked } = line;
  const text = limitsTextAt(worked ?? line);
  if (!worked || limitsOf(worked.resolved) === limitsAt(worked)) return text;
  const { limitLack, resolved } = worked;
  return `${text} (${limitLack ? lackText(limitLack, t) : limitsOf(resolved)})`;
}
