import { Problem } from '../api/problems.ts';
import { type Equipment, idOfCode } from '../equipment/equipment.ts';
import type { Register } from '../equipment/register.ts';

/** The levels of the tree, counting the entry itself. */
export const MAX_DEPTH = 10;

/** "Feed pump 1 (P-1)" */
export function entryLabel({ name, code }: Pick<Equipment, 'name' | 'code'>): string {
  return code && code !== name ? `${name} (${code})` : name;
}

export function codesOf({ code, tags = [] }: Equipment): string[] {
  return code ? [code, ...tags] : tags;
}

export function codeTaken(code: string, holder: Equipment, other: Equipment): Problem {
  return new Problem('code_taken', `“${code}” would name both ${holder.name} and ${other.name}`);
}

function clashes({ entries }: Register): [string, Problem][] {
  // An id that was made from a code holds that code too.
  const holders = new Map(entries.map((entry) => [entry.id, entry]));
  const found: [string, Problem][] = [];
  for (const entry of entries) {
    for (const code of codesOf(entry)) {
      const holder = holders.get(idOfCode(code)) ?? entry;
      holders.set(idOfCode(code), holder);
      if (holder === entry) continue;
      const key = [idOfCode(code), holder.id, entry.id].sort().join();
      found.push([key, codeTaken(code, holder, entry)]);
    }
  }
  return found;
}

function treeFault({ get, lineage }: Register, entry: Equipment): Problem | undefined {
  const name = entryLabel(entry);
  if (get(get(entry.id)?.mergedInto))
    return new Problem('equipment_loop', `${name} would be merged into itself`);
  const places = lineage(entry.id);
  if (get(places.at(-1)?.parentId) === places[0])
    return new Problem('equipment_loop', `${name} would be inside itself`);
  if (places.length > MAX_DEPTH)
    return new Problem('equipment_too_deep', `${name} would be over ${MAX_DEPTH} levels deep`);
  return undefined;
}

/** By a key that stays the same while the fault does. */
function faultsOf(register: Register): Map<string, Problem> {
  const faults = new Map(clashes(register));
  for (const entry of register.entries) {
    const fault = treeFault(register, entry);
    if (fault) faults.set(`${fault.code}/${entry.id}`, fault);
  }
  return faults;
}

/** A restore or a new checklist can leave a fault, which must not block changes elsewhere. */
export function newFault(before: Register, after: Register): Problem | undefined {
  const faults = [...faultsOf(after)];
  if (faults.length === 0) return undefined;
  const old = faultsOf(before);
  return faults.find(([key]) => !old.has(key))?.[1];
}
