import { oneLine, plain } from '../checks/plain.ts';
import { searchable } from '../searchable.ts';
import { storable } from '../text.ts';
import { TABLE_WORDS } from '../words/table-words.ts';
import { remembering } from './remembering.ts';

export function filled(cells: (string | undefined)[]): string[] {
  return cells.filter((cell): cell is string => Boolean(cell));
}

/** For comparing: no case, no spaces and no closing punctuation. */
export const folded = remembering((text: string): string => {
  return plain(text)
    .toLowerCase()
    .replace(/[ _]/g, '')
    .replace(/[.:*。]{1,9}$/, '');
});

export function distinct(texts: string[]): string[] {
  const byKey = new Map<string, string>();
  for (const text of new Set(texts)) if (!byKey.has(folded(text))) byKey.set(folded(text), text);
  return [...byKey.values()];
}

export function joinNames(names: (string | undefined)[]): string {
  return distinct(filled(names).map(oneLine)).join(' · ');
}

export function clip(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${storable(text.slice(0, maxLength - 1))}…`;
}

/** For looking a word up: folded, and with no accents. */
export const wordKey = remembering((text: string): string => {
  return searchable(folded(text));
});

/** The messages whose texts, in every language, have each meaning. */
export type Messages<Meaning extends string> = Partial<
  Record<Meaning, (keyof typeof TABLE_WORDS)[]>
>;

/** A look-up of words, written as `a|b|c` for each meaning. They win over the words of `messages`. */
export function vocabulary<Meaning extends string>(
  words: Record<Meaning, string>,
  messages: Messages<NoInfer<Meaning>> = {},
): (text: string) => Meaning | undefined {
  const meanings = new Map<string, Meaning>();
  const all = Object.keys(words) as Meaning[];
  const learn = (meaning: Meaning, list: string): void => {
    for (const word of list.split('|')) meanings.set(wordKey(word), meaning);
  };
  for (const meaning of all)
    for (const id of messages[meaning] ?? []) learn(meaning, TABLE_WORDS[id]);
  for (const meaning of all) learn(meaning, words[meaning]);
  return (text) => meanings.get(wordKey(text));
}
