import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Place } from '../../../shared/checklists/places.ts';
import { searchable } from '../../../shared/searchable.ts';

/** Runs of letters and runs of digits, so that "EF-1", "ef1" and "EF #01" are all "ef" and "1". */
function wordsOf(text: string): string[] {
  const plain = searchable(text);
  return (plain.match(/\p{Letter}+|\p{Number}+/gu) ?? []).map((word) => word.replace(/^0+\B/, ''));
}

/** Lower is better: the words whole and in a row, then in a row, then anywhere. */
function rankOf({ section, check }: Place, wanted: string[]): number | undefined {
  const other = [section.secondTitle, check.secondLabel, check.secondPart, check.secondLocation];
  const words = wordsOf([section.title, checkName(check), check.location, ...other].join(' '));
  const text = ` ${words.join(' ')} `;
  if (text.includes(` ${wanted.join(' ')} `)) return 0;
  if (words.join('').includes(wanted.join(''))) return 1;
  return wanted.every((word) => text.includes(word)) ? 2 : undefined;
}

/** The checks that match in either language, best first and then in the round's order. Undefined if nothing is typed. */
export function searchPlaces(places: Place[], typed: string): Place[] | undefined {
  const wanted = wordsOf(typed);
  if (wanted.length === 0) return undefined;
  const ranks = places.map((place) => rankOf(place, wanted));
  return [0, 1, 2].flatMap((rank) => places.filter((_, index) => ranks[index] === rank));
}
