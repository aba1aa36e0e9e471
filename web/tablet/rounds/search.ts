import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { searchable } from '../../../shared/searchable.ts';

/** Runs of letters and runs of digits, so that "EF-1", "ef1" and "EF #01" are all "ef" and "1". */
function wordsOf(text: string): string[] {
  const plain = searchable(text);
  return (plain.match(/\p{Letter}+|\p{Number}+/gu) ?? []).map((word) => word.replace(/^0+\B/, ''));
}

type Texts = (string | undefined)[];

/** Lower is better: the words whole and in a row, then in a row, then anywhere. */
function rankOf(texts: Texts, wanted: string[]): number | undefined {
  const words = wordsOf(texts.join(' '));
  const text = ` ${words.join(' ')} `;
  if (text.includes(` ${wanted.join(' ')} `)) return 0;
  if (words.join('').includes(wanted.join(''))) return 1;
  return wanted.every((word) => text.includes(word)) ? 2 : undefined;
}

/** The items that match, best first and then in their own order. Undefined if nothing is typed. */
export function searchIn<Item>(
  items: Item[],
  typed: string,
  textsOf: (item: Item) => Texts,
): Item[] | undefined {
  const wanted = wordsOf(typed);
  if (wanted.length === 0) return undefined;
  const ranks = items.map((item) => rankOf(textsOf(item), wanted));
  return [0, 1, 2].flatMap((rank) => items.filter((_, index) => ranks[index] === rank));
}

/** The checks that match in either language, or by their equipment's code. */
export function searchPlaces(places: Place[], typed: string): Place[] | undefined {
  return searchIn(places, typed, ({ section, check }) => [
    ...[section.title, checkName(check), check.location, check.equipmentCode],
    ...[section.secondTitle, check.secondLabel, check.secondPart, check.secondLocation],
  ]);
}
