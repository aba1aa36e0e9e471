import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { searchFor, searchText, wordsOf } from '../../../shared/searchable.ts';

type Texts = (string | undefined)[];

/** Lower is better: the words whole and in a row, then in a row, then anywhere. */
function rankOf(texts: Texts, wanted: string[]): number {
  const words = wordsOf(texts.join(' '));
  if (` ${words.join(' ')} `.includes(` ${wanted.join(' ')} `)) return 0;
  return words.join('').includes(wanted.join('')) ? 1 : 2;
}

/** The items that match, best first and then in their own order. Undefined if nothing is typed. */
export function searchIn<Item>(
  items: Item[],
  typed: string,
  textsOf: (item: Item) => Texts,
): Item[] | undefined {
  const wanted = wordsOf(typed);
  if (wanted.length === 0) return undefined;
  const matches = searchFor(typed);
  const found = items.filter((item) => matches(searchText(textsOf(item))));
  const ranks = found.map((item) => rankOf(textsOf(item), wanted));
  return [0, 1, 2].flatMap((rank) => found.filter((_, index) => ranks[index] === rank));
}

/** The checks that match in either language, or by their equipment's code. */
export function searchPlaces(places: Place[], typed: string): Place[] | undefined {
  return searchIn(places, typed, ({ section, check }) => [
    ...[section.title, checkName(check), check.location, check.equipmentCode],
    ...[section.secondTitle, check.secondLabel, check.secondPart, check.secondLocation],
  ]);
}
