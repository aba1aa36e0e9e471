import { wordPatterns } from '../logbook/search-words.ts';
import { searchable } from '../searchable.ts';

const EXCERPT_LENGTH = 200;
const LEAD_LENGTH = 50;

/** A stretch of a text, and whether it is one of the words that were typed. */
export interface Run {
  text: string;
  matched: boolean;
}

/** Cuts `text` at its matches. They are found without case or accents, which changes offsets. */
export function runsOf(text: string, typed: string): Run[] {
  const letters = text.match(/\P{Mark}\p{Mark}*|\p{Mark}+/gu) ?? [];
  const plain = letters.map(searchable);
  const letterAt = plain.flatMap((each, index) => Array<number>(each.length).fill(index));
  const matched = new Set<number>();
  for (const pattern of wordPatterns(typed)) {
    for (const { index, 0: found } of plain.join('').matchAll(new RegExp(pattern, 'g'))) {
      for (const letter of letterAt.slice(index, index + found.length)) matched.add(letter);
    }
  }
  const runs: Run[] = [];
  letters.forEach((letter, index) => {
    const last = runs.at(-1);
    if (last?.matched === matched.has(index)) last.text += letter;
    else runs.push({ text: letter, matched: matched.has(index) });
  });
  return runs;
}

/** A line or two of `text`, from a little before its first match. */
export function excerptOf(text: string, typed: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const letters = [...line];
  if (letters.length <= EXCERPT_LENGTH) return line;
  const [first, second] = runsOf(line, typed);
  const firstMatch = first && second && !first.matched ? [...first.text].length : 0;
  const start = Math.max(0, firstMatch - LEAD_LENGTH);
  const end = start + EXCERPT_LENGTH;
  return `${start > 0 ? '…' : ''}${letters.slice(start, end).join('')}${end < letters.length ? '…' : ''}`;
}
