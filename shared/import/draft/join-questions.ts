import { groupBy } from '../../register/tree.ts';
import { folded } from '../texts.ts';
import type { DraftSection, Question, QuestionCode } from './draft.ts';
import { nameQuestions } from './question-ids.ts';

/** The quoted text decides these. A lone "5" or a "Yes/No" means something else under each label. */
const BY_TEXT_ALONE: QuestionCode[] = [
  'unclear-kind',
  'unclear-number',
  'unclear-limit',
  'relative-limit',
  'min-above-max',
  'unread-cell',
  'hidden-row',
];

function keyOf({ id, code, params, checkIds, ways }: Question): string {
  if (checkIds.length === 0) return id;
  const subject = BY_TEXT_ALONE.includes(code) ? '' : params.subject;
  // A formula names the checks of its own section, and reads the same in all.
  const offered = ways.map((way) => ({ ...way, formula: undefined }));
  return JSON.stringify([code, folded(subject), params.text, offered]);
}

/** One question in place of all that read the same. She can still settle its parts one by one. */
export function joinQuestions(questions: Question[], sections: DraftSection[]): Question[] {
  const titles = new Map(
    sections.flatMap(({ title, checks }) => checks.map(({ id }) => [id, title])),
  );
  const joined = [...groupBy(questions, keyOf).values()].flatMap((parts): Question[] => {
    const [first, second] = parts;
    if (!first || !second) return parts;
    const { subject, text } = first.params;
    const isOneLabel = parts.every(({ params }) => folded(params.subject) === folded(subject));
    return [
      {
        ...first,
        params: { subject: isOneLabel ? subject : '', text },
        checkIds: parts.flatMap(({ checkIds }) => checkIds),
        // Ways that are taken one by one are saved whole, and a password must not be.
        ways:
          first.code === 'password'
            ? first.ways
            : first.ways.toSpliced(-1, 0, { name: 'own-each', ways: {} }),
        parts: parts.map((part) => ({
          ...part,
          section: titles.get(part.checkIds[0] ?? '') ?? '',
        })),
      },
    ];
  });
  nameQuestions(joined, sections);
  // An answer that was given for one check does not pass to a twin that it gains.
  return joined.map((each) => (each.parts ? { ...each, id: `${each.id}-all` } : each));
}
