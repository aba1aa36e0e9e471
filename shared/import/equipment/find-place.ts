import { type Equipment, idOfCode, matchKey } from '../../equipment/equipment.ts';
import type { Register } from '../../equipment/register.ts';
import { codesOf } from '../../register/faults.ts';

/** A key for each path that describes where an entry is now: by names, or from a place's code. */
export function whereKeys(register: Register, { id }: Equipment): string[] {
  const places = register.lineage(id).slice(1).reverse();
  const names = places.map(({ name }) => matchKey(name));
  if (places.length === 0) return [''];
  return places.flatMap((place, at) => [
    names.slice(at).join('\n'),
    [`\t${place.id}`, ...names.slice(at + 1)].join('\n'),
  ]);
}

/** One of these is among the `whereKeys` of an entry that is at the path. */
export function pathKeys(register: Register, path: string[]): string[] {
  const names = path.map(matchKey);
  const fromCodes = path.flatMap((step, at) => {
    const place = register.withCode(step);
    return place ? [`\t${place.id}`, ...names.slice(at + 1)].join('\n') : [];
  });
  return [names.join('\n'), ...fromCodes];
}

export function isAt(register: Register, entry: Equipment, path: string[]): boolean {
  const keys = whereKeys(register, entry);
  return pathKeys(register, path).some((key) => keys.includes(key));
}

/** Entries by a key, in the order that they came. A plant can have thousands of one name. */
export class EntryIndex {
  readonly #sets = new Map<string, Set<Equipment>>();

  at(...key: string[]): Set<Equipment> {
    const set = this.#sets.get(key.join('\0')) ?? new Set();
    this.#sets.set(key.join('\0'), set);
    return set;
  }
}

export function firstIn(
  entries: Iterable<Equipment>,
  test: (entry: Equipment) => boolean,
): Equipment | undefined {
  for (const entry of entries) if (test(entry)) return entry;
  return undefined;
}

interface Surroundings {
  register: Register;
  /** The standing entries, as the table has left them so far. New places are added. */
  entries: Map<string, Equipment>;
  /** Whether a place at the top may be moved into the path that names it. */
  isLoose(entry: Equipment): boolean;
  newId(): string;
}

/** Moves an entry to the place that a path names, and makes the steps of it that are missing. */
export function mover({
  register,
  entries,
  isLoose,
  newId,
}: Surroundings): (entry: Equipment, path: string[]) => void {
  const byCode = new Map<string, Equipment>();
  const [byName, byParent] = [new EntryIndex(), new EntryIndex()];
  const namesakesBeside = ({ name, parentId = '' }: Equipment): Set<Equipment> =>
    byParent.at(entries.get(register.get(parentId)?.id ?? parentId)?.id ?? '', matchKey(name));
  function learn(entry: Equipment): Equipment {
    entries.set(entry.id, entry);
    for (const code of codesOf(entry)) byCode.set(idOfCode(code), entry);
    byName.at(matchKey(entry.name)).add(entry);
    namesakesBeside(entry).add(entry);
    return entry;
  }
  function move(entry: Equipment, parent: Equipment | undefined): Equipment {
    namesakesBeside(entry).delete(entry);
    entry.parentId = parent?.id;
    namesakesBeside(entry).add(entry);
    return entry;
  }
  for (const entry of [...entries.values()]) learn(entry);

  function next(step: string, passed: Equipment[], parent?: Equipment): Equipment {
    const coded = byCode.get(idOfCode(step)) ?? entries.get(register.withCode(step)?.id ?? '');
    if (coded) return coded;
    const name = matchKey(step);
    const isOther = (each: Equipment): boolean => !passed.includes(each);
    // A path need not start at the top, if only one entry has its first name.
    const anywhere = !parent && byName.at(name).size === 1 ? byName.at(name) : [];
    const found =
      firstIn(byParent.at(parent?.id ?? '', name), isOther) ?? firstIn(anywhere, isOther);
    if (found) return found;
    const loose = firstIn(byParent.at('', name), (each) => isLoose(each) && isOther(each));
    return move(loose ?? learn({ id: newId(), name: step }), parent);
  }

  return (entry, path) => {
    const passed: Equipment[] = [];
    for (const step of path) passed.push(next(step, [entry, ...passed], passed.at(-1)));
    move(entry, passed.at(-1));
  };
}
