import { type Equipment, matchKey } from '../../equipment/equipment.ts';
import type { Register } from '../../equipment/register.ts';
import { groupBy } from '../../register/tree.ts';
import { isAt } from './find-place.ts';
import type { EquipmentRow } from './row.ts';

/** The entry that each row is about: by its id, or else its code, or else its name and place. */
export function matchRows(register: Register, rows: EquipmentRow[]): Map<EquipmentRow, Equipment> {
  const matches = new Map<EquipmentRow, Equipment>();
  for (const row of rows) {
    const entry = register.get(row.id) ?? (row.code && register.withCode(row.code));
    if (entry) matches.set(row, entry);
  }

  const taken = new Set(matches.values());
  const nameOf = ({ name = '' }: { name?: string }): string => matchKey(name);
  const standing = register.entries.filter((entry) => register.get(entry.id) === entry);
  const entriesByName = groupBy(standing, nameOf);
  const unmatched = rows.filter((row) => !matches.has(row));
  for (const [name, alike] of groupBy(unmatched, nameOf)) {
    for (const row of alike) {
      // An entry with another code is another machine. One with none, as a section's, takes this.
      const free = (entriesByName.get(name) ?? []).filter(
        (entry) => !taken.has(entry) && !(row.code && entry.code),
      );
      const { place } = row;
      const there = free.filter((entry) => place && isAt(register, entry, place));
      const [sole] = free.length === 1 && alike.length === 1 ? free : [];
      const entry =
        (there.length === 1 || !row.code ? there[0] : undefined) ??
        (place && sole?.parentId ? undefined : sole) ??
        (row.code || place ? undefined : free.find(({ parentId }) => !parentId));
      if (!entry) continue;
      matches.set(row, entry);
      taken.add(entry);
    }
  }
  return matches;
}
