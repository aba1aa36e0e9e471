import * as z from 'zod';
import { searchable } from '../searchable.ts';
import { filledText } from '../text.ts';

// A crew is only a name. It exists while an operator or a schedule has it.

export const MAX_CREW_LENGTH = 60;
export const MAX_CREWS_OF_ONE = 10;

/** These marks part the names in a list, so no name has one. */
const SEPARATOR = /[,;，；、\n]/;

export const crewSchema = filledText(MAX_CREW_LENGTH).refine(
  (name) => !SEPARATOR.test(name),
  'is one name, with no comma or semicolon',
);
export const crewsSchema = z.array(crewSchema).max(MAX_CREWS_OF_ONE);

function keyOf(crew: string): string {
  return searchable(crew).replace(/\s|[.。]\s*$/g, '');
}

export function isInCrew(crews: string[] | null | undefined, crew: string | undefined): boolean {
  return crew !== undefined && (crews ?? []).some((each) => keyOf(each) === keyOf(crew));
}

/** Each crew once, as it was first spelled. */
export function distinctCrews(names: string[]): string[] {
  const byKey = new Map<string, string>();
  for (const name of names) if (!byKey.has(keyOf(name))) byKey.set(keyOf(name), name.trim());
  byKey.delete('');
  return [...byKey.values()];
}

export function readCrews(typed: string): string[] {
  return distinctCrews(typed.split(SEPARATOR));
}
