import { type Equipment, idOfCode, matchKey } from '../../equipment/equipment.ts';
import type { Register } from '../../equipment/register.ts';
import { codesOf } from '../../register/faults.ts';

/** Whether a path describes where an entry is now. It need not start at the top. */
export function isAt(register: Register, { id }: Equipment, path: string[]): boolean {
  const places = register.lineage(id).slice(1);
  const names = (step: string, place: Equipment | undefined): boolean =>
    place !== undefined &&
    [place.name, ...codesOf(place)].some((each) => matchKey(each) === matchKey(step));
  if (path.length === 0) return places.length === 0;
  return path.toReversed().every((step, at) => names(step, places[at]));
}

interface Surroundings {
  register: Register;
  /** The standing entries, as the table has left them so far. New places are added. */
  entries: Map<string, Equipment>;
  /** Whether a place at the top may be moved into the path that names it. */
  isLoose(entry: Equipment): boolean;
  newId(): string;
}

/** Finds the place that a path names for an entry, and makes the steps of it that are missing. */
export function placeFinder({
  register,
  entries,
  isLoose,
  newId,
}: Surroundings): (path: string[], inside: Equipment) => Equipment | undefined {
  const byCode = new Map<string, Equipment>();
  const byName = new Map<string, Equipment[]>();
  function learn(entry: Equipment): Equipment {
    for (const code of codesOf(entry)) byCode.set(idOfCode(code), entry);
    const key = matchKey(entry.name);
    if (!byName.get(key)?.push(entry)) byName.set(key, [entry]);
    entries.set(entry.id, entry);
    return entry;
  }
  for (const entry of [...entries.values()]) learn(entry);
  const parentOf = ({ parentId = '' }: Equipment): Equipment | undefined =>
    entries.get(register.get(parentId)?.id ?? parentId);

  function next(step: string, passed: Equipment[], parent?: Equipment): Equipment {
    const coded = byCode.get(idOfCode(step)) ?? entries.get(register.withCode(step)?.id ?? '');
    if (coded) return coded;
    const named = (byName.get(matchKey(step)) ?? []).filter((each) => !passed.includes(each));
    const found =
      named.find((each) => parentOf(each) === parent) ??
      (!parent && named.length === 1 ? named[0] : undefined);
    if (found) return found;
    const place = named.find((each) => !parentOf(each) && isLoose(each));
    return Object.assign(place ?? learn({ id: newId(), name: step }), { parentId: parent?.id });
  }

  return (path, inside) => {
    const passed: Equipment[] = [];
    for (const step of path) passed.push(next(step, [inside, ...passed], passed.at(-1)));
    return passed.at(-1);
  };
}
