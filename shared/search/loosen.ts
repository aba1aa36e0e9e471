import { searchable } from '../searchable.ts';

/** Words of a question that say nothing about what is wanted. Those of one or two letters go too. */
const FILLER = new Set(
  `the and that this with about from for was were has had have not note notes what where when which
  los las del una uno que con por para sobre ese esa este esta nota notas donde 关于 那个 那条 备注`.split(
    /\s+/,
  ),
);

/** A stem is long enough not to be found inside most other words. */
const ENDINGS =
  /(?<=\p{Letter}{4})(?:ing|ed|es|ando|iendo|[ai]d[ao]s?)$|(?<=\p{Letter}{3})(?<!s)s$/u;

function stemOf(word: string): string {
  const stem = word.replace(ENDINGS, '');
  return stem === word ? word : stem.replace(/([bdgmnpt])\1$/, '$1');
}

function piecesOf(part: string): string[] {
  if (!/\p{Script=Han}/u.test(part)) return [part.replace(/^[\p{P}\p{S}]+|[\p{P}\p{S}]+$/gu, '')];
  const segments = new Intl.Segmenter('zh', { granularity: 'word' }).segment(part);
  return [...segments].map(({ segment }) => segment);
}

/** The telling words of what was typed, without their simple endings: "that leaking pump" gives "leak" and "pump". */
export function looseWords(typed: string): string[] {
  const words = (searchable(typed).match(/\S+/g) ?? [])
    .flatMap(piecesOf)
    .filter((word) => /\d|\p{Letter}{3}|\p{Script=Han}{2}/u.test(word) && !FILLER.has(word));
  return [...new Set(words.map(stemOf))];
}
