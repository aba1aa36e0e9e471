import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Sections } from '../../../shared/checklists/places.ts';
import type { Question } from '../../../shared/import/draft/draft.ts';
import { groupBy } from '../../../shared/register/tree.ts';
import { type Doubts, quietChecksIn } from '../checklists/quiet/rows.ts';

function asksWhatIsNormal({ ways, checkIds }: Question): boolean {
  return checkIds.length > 0 && ways.some(({ name }) => name === 'own-limits' || name === 'expect');
}

/** A question quotes a cell with its signs made plain: "5 – 9 m²" as "5 - 9 m2". */
const gist = (text: string): string => text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');

/** What the sheet said of each quiet reading's limits, unless the check itself shows that. */
export function doubtsIn(questions: Question[], settled: Sections): Doubts {
  const asked = questions
    .flatMap((question): Question[] => question.parts ?? [question])
    .filter((question) => asksWhatIsNormal(question) && question.code !== 'no-expected')
    .flatMap(({ checkIds, params }) => checkIds.map((id) => ({ id, text: params.text })));
  const byId = groupBy(asked, ({ id }) => id);
  return new Map(
    quietChecksIn(settled).flatMap(({ check, keys }) => {
      const shown = gist(`${checkName(check)} ${check.instructions ?? ''}`);
      const texts = (byId.get(check.id) ?? []).map(({ text }) => text);
      const doubt = texts.filter((text) => !shown.includes(gist(text))).join(' · ');
      return keys.map((key) => [key, doubt] as const);
    }),
  );
}
