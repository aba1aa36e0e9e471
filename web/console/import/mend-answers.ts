import type { Check } from '../../../shared/checklists/checklist.ts';
import { mendIn } from '../../../shared/import/again/mends.ts';
import type { Question, Settlements, SingleWay } from '../../../shared/import/draft/draft.ts';
import { partsSettled, wayChosen } from '../../../shared/import/draft/settle.ts';

/** The way of this question that gives a check its mend, if it has one. */
function wayTo(mended: Check, question: Question): SingleWay | undefined {
  const mend = mendIn(mended);
  const ways: SingleWay[] = [];
  if ('normal' in mend) ways.push({ name: 'own-limits', ...mend });
  if (mended.kind === 'choice') {
    const { options, expected } = mended;
    if (expected.length === 1) ways.push({ name: 'expect', option: expected[0] ?? '' });
    ways.push({ name: 'own-choice', options, expected });
  }
  return ways.find((way) => wayChosen(question, { [question.id]: way }));
}

/**
 * Makes each mend the answer to its check's question, where that is open or left. `used` has the
 * checks whose mends became answers. `mendedOf` takes the draft's ids.
 */
export function answersFromMends(
  questions: Question[],
  settlements: Settlements,
  mendedOf: (id: string) => Check | undefined,
): { answers: Settlements; used: Set<Check | undefined> } {
  const used = new Set<Check | undefined>();
  const answers: Settlements = {};
  for (const question of questions) {
    const before = new Map(partsSettled(question, settlements));
    const ways: Record<string, SingleWay> = {};
    const count = used.size;
    for (const part of question.parts ?? [question]) {
      const old = before.get(part) as SingleWay | undefined;
      const [id = '', another] = part.checkIds;
      const mended = another || (old && old.name !== 'leave') ? undefined : mendedOf(id);
      const way = mended && wayTo(mended, part);
      if (way) used.add(mended);
      const chosen = way ?? old;
      if (chosen) ways[part.id] = chosen;
    }
    const answer = question.parts ? { name: 'own-each' as const, ways } : ways[question.id];
    if (answer && used.size > count) answers[question.id] = answer;
  }
  return { answers, used };
}
