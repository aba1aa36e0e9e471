import { shortHash } from '../../hash.ts';
import { groupBy } from '../../register/tree.ts';
import type { DraftSection, Question } from './draft.ts';

/**
 * Gives each question an id made from what it is about, so that its answer holds when rows move, the
 * mapping is corrected or next month's file is read. Questions that read the same are told apart by
 * their sections, and then only by their order: "2of3" is no longer found once there are four.
 */
export function nameQuestions(questions: Question[], sections: DraftSection[]): void {
  const titles = new Map(
    sections.flatMap(({ id, title, checks }) =>
      [id, ...checks.map((check) => check.id)].map((each) => [each, title]),
    ),
  );
  const sectionOf = ({ sectionId, checkIds }: Question): string =>
    titles.get(sectionId ?? checkIds[0] ?? '') ?? '';
  const doubtOf = ({ code, params }: Question): string =>
    shortHash(JSON.stringify([code, params.subject, params.text]));

  for (const [doubt, alike] of groupBy(questions, doubtOf)) {
    const bySection = groupBy(alike, sectionOf);
    for (const [title, twins] of bySection) {
      const stem = bySection.size > 1 ? `${doubt}-${shortHash(title)}` : doubt;
      for (const [at, question] of twins.entries())
        question.id = twins.length > 1 ? `${stem}-${at + 1}of${twins.length}` : stem;
    }
  }
}
