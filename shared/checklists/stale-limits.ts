import { valuesOf } from '../checks/numbers.ts';
import { plain } from '../checks/plain.ts';
import { type Check, type ChecklistContent, checksOf } from './checklist.ts';
import { measureOf } from './value.ts';

const TEXTS = [
  'label',
  'secondLabel',
  'part',
  'secondPart',
  'instructions',
  'secondInstructions',
  'criticalInstruction',
  'secondCriticalInstruction',
] as const;
/** Not the digits of a name, such as L1, CO2 or AHU-4. */
const NUMBER = /(?<![\d.]|\d,|\p{Lu}-?)\d+(?:[.,]\d+)*/gu;

/** A text that still gives a limit which its check no longer has. */
export interface StaleLimit {
  text: string;
  limit: number;
}

function limitsOf(check: Check): number[][] {
  const { normal, critical, perDay, possible } = measureOf(check) ?? {};
  return [normal, critical, perDay, possible].map((band) =>
    [band?.min, band?.max].filter((end) => end !== undefined),
  );
}

/** Signs are ignored, as a dash before a number may be that of a range. */
function mentions(text: string, limit: number): boolean {
  const numbers =
    plain(text)
      .replace(/m(?:in|ax)\.?/gi, ' ')
      .match(NUMBER) ?? [];
  return numbers.some((number) => valuesOf(number, true).includes(Math.abs(limit)));
}

function staleIn(before: Check, after: Check): StaleLimit[] {
  const now = limitsOf(after);
  const gone = limitsOf(before).flatMap((ends, band) =>
    ends.filter((end) => !now[band]?.includes(end)),
  );
  return gone.flatMap((limit) =>
    TEXTS.flatMap((field) => {
      const text = after[field];
      // The number has become another limit, and the text was rewritten to say so.
      const isMeant = text !== before[field] && now.flat().includes(limit);
      return text && !isMeant && mentions(text, limit) ? { text, limit } : [];
    }),
  );
}

/** Operators read "Filter DP (max 250 Pa)" whatever the limit is. Each text and number comes once. */
export function staleLimits(before: ChecklistContent, after: ChecklistContent): StaleLimit[] {
  const olds = new Map(checksOf(before).map((check) => [check.id, check]));
  const all = checksOf(after).flatMap((check) => staleIn(olds.get(check.id) ?? check, check));
  return [...new Map(all.map((each) => [`${each.limit} ${each.text}`, each])).values()];
}
