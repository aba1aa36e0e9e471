import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Sections } from '../../../shared/checklists/places.ts';
import { plain } from '../../../shared/checks/plain.ts';
import type { Question, Settlements } from '../../../shared/import/draft/draft.ts';
import { groupBy } from '../../../shared/register/tree.ts';
import { type Doubts, type KeptMend, quietChecksIn, rowsOf } from '../checklists/quiet/rows.ts';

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

/** What the sheet said of each quiet reading's limits, unless the check itself shows that. */
export function doubtsIn(questions: Question[], settled: Sections): Doubts {
  const asked = questions
    .flatMap((question): Question[] => question.parts ?? [question])
    .filter((question) => asksWhatIsNormal(question) && question.code !== 'no-expected')
    .flatMap(({ checkIds, params }) => checkIds.map((id) => ({ id, text: params.text })));
  const byId = groupBy(asked, ({ id }) => id);
  return new Map(
    quietChecksIn(settled).flatMap(({ check, keys }) => {
      const shown = plain(`${checkName(check)} ${check.instructions ?? ''}`);
      const texts = (byId.get(check.id) ?? []).map(({ text }) => text);
      const doubt = texts.filter((text) => !shown.includes(plain(text))).join(' · ');
      return keys.map((key) => [key, doubt] as const);
    }),
  );
}
