import type { CheckRef, Place } from '../checklists/places.ts';
import { type Equipment, matchKey } from '../equipment/equipment.ts';
import type { Register } from '../equipment/register.ts';
import { byTitle } from '../names.ts';
import { isInUse, type PlantDocument } from './document.ts';
import { finderOf, keysOf } from './names.ts';

/** A document, or a name that is still waiting for its file. */
export interface Listing {
  title: string;
  document?: PlantDocument;
}

/** What shows where, nearest first. Tablets and the console both ask this. */
export interface Library {
  named(names: string[]): Listing[];
  /** Those that an entry names, or any that was merged into it. */
  ownOf(id: string): Listing[];
  /** Its own and its section's, those of its point's other checks, and those of its machine. */
  onCheck(check: Place & CheckRef): Listing[];
  /** Its own and its type's, those of what it stands in, and those of its checks. */
  onEquipment(id: string): Listing[];
}

export function listingOf(document: PlantDocument): Listing {
  return { title: document.title, document };
}

export function keyOfListing({ title, document }: Listing): string {
  return document?.id ?? `waiting/${keysOf(title).at(-1)}`;
}

function distinct(listings: Listing[]): Listing[] {
  const seen = new Set<string>();
  return listings.filter((each) => !seen.has(keyOfListing(each)) && seen.add(keyOfListing(each)));
}

function namesOn({ section, check }: Place): string[] {
  return [...(check.documents ?? []), ...(section.documents ?? [])];
}

export function openLibrary(all: PlantDocument[], register: Register): Library {
  const documents = all.filter(isInUse).sort(byTitle);
  const find = finderOf(documents);

  function named(names: string[]): Listing[] {
    return distinct(
      names.map((title) => {
        const document = find(title);
        return document ? listingOf(document) : { title };
      }),
    );
  }

  const namesByMachine = new Map<Equipment | undefined, string[]>();
  for (const { id, documents: names } of register.entries) {
    const machine = register.get(id);
    if (names) namesByMachine.set(machine, [...(namesByMachine.get(machine) ?? []), ...names]);
  }
  const ownOf = (id: string): Listing[] => named(namesByMachine.get(register.get(id)) ?? []);

  function around(innermostId: string): Listing[] {
    return register.lineage(innermostId).flatMap(({ id, type }) => {
      const isItsType = (each: string): boolean => matchKey(each) === matchKey(type ?? '');
      return [
        ...ownOf(id),
        ...documents.filter(({ types }) => types.some(isItsType)).map(listingOf),
      ];
    });
  }

  return {
    named,
    ownOf,
    onCheck(check) {
      const point = register.pointOf(check);
      // A round on an older version shows what the latest names, so that nothing withdrawn lingers.
      const places = point?.checks.toSorted(
        (a, b) =>
          Number(b.checklistId === check.checklistId) - Number(a.checklistId === check.checklistId),
      ) ?? [check];
      const equipmentId = point?.equipment.id ?? check.section.id;
      return distinct([...named(places.flatMap(namesOn)), ...around(equipmentId)]);
    },
    onEquipment(id) {
      const places = register.pointsOn(id).flatMap(({ checks }) => checks);
      return distinct([...around(id), ...named(places.flatMap(namesOn))]);
    },
  };
}
