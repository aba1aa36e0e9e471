import { folded } from '../texts.ts';

/** Adding one of these makes another check: a figure, a letter that tags a machine, or a denial. */
const TELLING = /^(?:\d+|[a-z]|i{2,3}|no|not|non|never|free|without|sin|[不无未没非])$/;
const STEM_LENGTH = 3;

function wordsOf(name: string): string[] {
  return (name.match(/\d+|\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}])+/gu) ?? []).map(folded);
}

/** "temp" and "lvl" are short for "temperature" and "level", and "presure" is a slip. */
function isSameWord(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (a === b || short.length < STEM_LENGTH || TELLING.test(short) || a[0] !== b[0]) return a === b;
  let found = 0;
  for (const letter of long) if (letter === short[found]) found++;
  return found >= short.length;
}

/** One name has every word of the other, and at most as many again. "Inlet" is never "Outlet". */
export function isReworded(before: string, after: string): boolean {
  const [few = [], rest = []] = [before, after].map(wordsOf).sort((a, b) => a.length - b.length);
  const figuresIn = (name: string): string => String(name.match(/\d+/g));
  for (const word of few) {
    const at = rest.findIndex((other) => isSameWord(word, other));
    if (at < 0) return false;
    rest.splice(at, 1);
  }
  return (
    figuresIn(before) === figuresIn(after) &&
    rest.length <= few.length &&
    !rest.some((word) => TELLING.test(word))
  );
}

/** For where only a hash is kept: the start of each word, but for one that may have been added. */
export function stemsOf(name: string, without = -1): string {
  return wordsOf(name)
    .filter((word, at) => at !== without || TELLING.test(word))
    .map((word) => (TELLING.test(word) ? word : word.slice(0, STEM_LENGTH)))
    .join(' ');
}
