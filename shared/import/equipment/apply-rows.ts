import { distinctNames } from '../../documents/names.ts';
import { type Equipment, idOfCode } from '../../equipment/equipment.ts';
import type { Register } from '../../equipment/register.ts';
import { isAt, mover } from './find-place.ts';
import { matchRows } from './match-rows.ts';
import type { EquipmentRow, Fact } from './row.ts';

function isWhole(row: EquipmentRow, fact: Fact): boolean {
  return row.whole?.includes(fact) ?? false;
}

/** A row that found its entry by a tag or an old code does not bring that code back. */
function codeAfter(entry: Equipment, row: EquipmentRow): string | undefined {
  if (row.id === entry.id && isWhole(row, 'code')) return row.code;
  return entry.code ?? row.code;
}

function changesOf(entry: Equipment, row: EquipmentRow): Partial<Equipment> {
  const kept = isWhole(row, 'tags') ? [] : (entry.tags ?? []);
  const tags = [...kept, ...(row.tags ?? [])];
  const named = isWhole(row, 'documents') ? [] : (entry.documents ?? []);
  const documents = distinctNames([...named, ...(row.documents ?? [])]);
  return {
    code: codeAfter(entry, row),
    name: row.name ?? entry.name,
    type: isWhole(row, 'type') ? row.type : (row.type ?? entry.type),
    tags: tags.length > 0 ? tags : undefined,
    documents: documents.length > 0 ? documents : undefined,
  };
}

/**
 * Every standing entry as a table's rows leave it, with the machines and places that they add.
 * `stored` tells what somebody has arranged from what a section merely implies.
 */
export function applyRows(
  register: Register,
  stored: Equipment[],
  rows: EquipmentRow[],
  newId: () => string,
): Equipment[] {
  const standing = register.entries.filter((entry) => register.get(entry.id) === entry);
  const entries = new Map(standing.map((entry) => [entry.id, { ...entry }]));
  const matches = matchRows(register, rows);
  const moves: { entry: Equipment; path: string[] }[] = [];
  const arranged = new Set(stored.map(({ id }) => id));
  for (const row of rows) {
    const id = matches.get(row)?.id ?? (row.code ? idOfCode(row.code) : newId());
    const entry = entries.get(id) ?? { id, name: row.code ?? '' };
    entries.set(id, Object.assign(entry, changesOf(entry, row)));
    const path = row.place ?? (isWhole(row, 'place') ? [] : undefined);
    if (path) arranged.add(id);
    if (path && !isAt(register, entry, path)) moves.push({ entry, path });
  }

  const isLoose = ({ id, code }: Equipment): boolean => !code && !arranged.has(id);
  const move = mover({ register, entries, isLoose, newId });
  // Short paths first, so that a place is where it belongs before a longer one goes through it.
  for (const { entry, path } of moves.sort((a, b) => a.path.length - b.path.length))
    move(entry, path);
  return [...entries.values()];
}
