import { type Equipment, matchKey } from '../../equipment/equipment.ts';
import type { Register } from '../../equipment/register.ts';
import { groupBy } from '../../register/tree.ts';
import { EntryIndex, firstIn, pathKeys, whereKeys } from './find-place.ts';
import type { EquipmentRow } from './row.ts';

/** Pairs rows and entries that all have one name, by their places. */
function matchNamesakes(
  register: Register,
  rows: EquipmentRow[],
  entries: Equipment[],
): [EquipmentRow, Equipment][] {
  const byPlace = new EntryIndex();
  for (const entry of entries)
    for (const key of whereKeys(register, entry)) byPlace.at(key).add(entry);
  const [sole] = rows.length === 1 && entries.length === 1 ? entries : [];
  return rows.flatMap((row): [EquipmentRow, Equipment][] => {
    // An entry with another code is another machine. One with none, as a section's, takes this.
    const fits = (entry: Equipment): boolean => !(row.code && entry.code);
    const there = pathKeys(register, row.place ?? [])
      .map((key) => byPlace.at(key))
      .find(({ size }) => size > 0);
    // A code goes to an entry only where neither has a rival.
    const isClear = !row.code || (there?.size === 1 && (row.place || rows.length === 1));
    const elsewhere = sole && !(row.place && sole.parentId) ? [sole] : [];
    const entry = firstIn(there && isClear ? there : elsewhere, fits);
    if (!entry) return [];
    for (const key of whereKeys(register, entry)) byPlace.at(key).delete(entry);
    return [[row, entry]];
  });
}

/** The entry that each row is about: by its id, or else its code, or else its name and place. */
export function matchRows(register: Register, rows: EquipmentRow[]): Map<EquipmentRow, Equipment> {
  const matches = new Map<EquipmentRow, Equipment>();
  for (const row of rows) {
    const entry = register.get(row.id) ?? (row.code && register.withCode(row.code));
    if (entry) matches.set(row, entry);
  }

  const taken = new Set(matches.values());
  const nameOf = ({ name = '' }: { name?: string }): string => matchKey(name);
  const free = register.entries.filter(
    (each) => register.get(each.id) === each && !taken.has(each),
  );
  const freeByName = groupBy(free, nameOf);
  const unmatched = rows.filter((row) => !matches.has(row));
  const byName = [...groupBy(unmatched, nameOf)].flatMap(([name, alike]) =>
    matchNamesakes(register, alike, freeByName.get(name) ?? []),
  );
  return new Map([...matches, ...byName]);
}
