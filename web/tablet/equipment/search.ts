import type { Equipment } from '../../../shared/equipment/equipment.ts';
import { byName } from '../../../shared/names.ts';
import type { Language } from '../../../shared/words/languages.ts';
import type { Mirror } from '../../view/mirror.ts';
import { searchIn } from '../rounds/search.ts';
import { listedEquipment, shownName } from './view.ts';

/** By name, with "Pump 2" before "Pump 10". */
export function sortedEquipment(mirror: Mirror, language: Language): Equipment[] {
  return listedEquipment(mirror)
    .map((equipment) => ({ equipment, name: shownName(mirror, language, equipment) }))
    .sort(byName)
    .map(({ equipment }) => equipment);
}

/** By name, code, type or tag, best first. Undefined if nothing is typed. */
export function searchEquipment(
  mirror: Mirror,
  language: Language,
  typed: string,
): Equipment[] | undefined {
  return searchIn(sortedEquipment(mirror, language), typed, (each) => [
    ...[shownName(mirror, language, each), each.name, each.code, each.type],
    ...(each.tags ?? []),
  ]);
}
