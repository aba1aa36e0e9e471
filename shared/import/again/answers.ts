import type { Question, Settlements, SingleWay, Way } from '../draft/draft.ts';
import { isOwn, wayChosen, wayKey } from '../draft/settle.ts';
import type { SavedMapping } from './saved-mapping.ts';

type Answers = SavedMapping['answers'];

/**
 * Only the choice is kept, since a way can hold a password or this reading's check ids. A question
 * that is settled part by part has an answer for each part.
 */
export function answersTo(
  questions: Question[],
  settlements: Settlements,
  whenOpen: (question: Question) => 'leave' | null,
): Answers {
  const answers: Answers = {};
  for (const question of questions) {
    const way = wayChosen(question, settlements);
    if (way?.name === 'own-each')
      Object.assign(answers, answersTo(question.parts ?? [], way.ways, whenOpen));
    else
      answers[question.id] = {
        answer: way ? (isOwn(way) ? way : wayKey(way)) : whenOpen(question),
      };
  }
  return answers;
}

function wayFrom(answers: Answers, { id, ways, parts = [] }: Question): Way | undefined {
  const answer = answers[id]?.answer;
  if (!answer) {
    const each = settlementsFrom(answers, parts) as Record<string, SingleWay>;
    return Object.keys(each).length > 0 ? { name: 'own-each', ways: each } : undefined;
  }
  const key = typeof answer === 'string' ? answer : wayKey(answer);
  const offered = ways.find((way) => wayKey(way).toLowerCase() === key.toLowerCase());
  return typeof answer === 'string' ? offered : offered && answer;
}

/** The kept answers that these questions still take. */
export function settlementsFrom(answers: Answers, questions: Question[]): Settlements {
  return Object.fromEntries(
    questions.flatMap((question) => {
      const way = wayFrom(answers, question);
      return way ? [[question.id, way]] : [];
    }),
  );
}
