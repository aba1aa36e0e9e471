import type { Sections } from '../../../shared/checklists/places.ts';
import type { Question, Settlements } from '../../../shared/import/draft/draft.ts';
import { type KeptMend, quietChecksIn, rowsOf } from '../checklists/quiet/rows.ts';

function asksWhatIsNormal({ ways, checkIds }: Question): boolean {
  return checkIds.length > 0 && ways.some(({ name }) => name === 'own-limits' || name === 'expect');
}

/**
 * Settles the questions that mends have answered. The sheet itself is left as it was read, so that
 * the mend stays an edit made after it, and next month's import does not ask again.
 */
export function answeredByMends(
  questions: Question[],
  settled: Sections,
  mends: KeptMend[],
): Settlements {
  const ids = new Set(rowsOf(quietChecksIn(settled), mends).map(({ mended }) => mended?.id));
  const answered = questions
    .filter(asksWhatIsNormal)
    .filter(({ checkIds }) => checkIds.every((id) => ids.has(id)));
  return Object.fromEntries(answered.map(({ id }) => [id, { name: 'leave' }]));
}
