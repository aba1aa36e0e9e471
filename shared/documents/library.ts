import type { CheckRef, Place } from '../checklists/places.ts';
import { matchKey } from '../equipment/equipment.ts';
import type { Register } from '../equipment/register.ts';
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
  /** Its own and its section's, those of its point's other checks, and those of its machine. */
  onCheck(check: Place & CheckRef): Listing[];
  /** Its own and its type's, those of what it stands in, and those of its checks. */
  onEquipment(id: string): Listing[];
}

export function listingOf(document: PlantDocument): Listing {
  return { title: document.title, document };
}

function distinct(listings: Listing[]): Listing[] {
  const keyOf = ({ title, document }: Listing): unknown => document ?? keysOf(title).at(-1);
  const keys = listings.map(keyOf);
  return listings.filter((each, index) => keys.indexOf(keyOf(each)) === index);
}

function namesOn({ section, check }: Place): string[] {
  return [...(check.documents ?? []), ...(section.documents ?? [])];
}

export function openLibrary(all: PlantDocument[], register: Register): Library {
  const documents = all.filter(isInUse).sort((a, b) => a.title.localeCompare(b.title));
  const find = finderOf(documents);

  function named(names: string[]): Listing[] {
    return distinct(
      names.map((title) => {
        const document = find(title);
        return document ? listingOf(document) : { title };
      }),
    );
  }

  function around(id: string | undefined): Listing[] {
    return register.lineage(id ?? '').flatMap((entry) => {
      const isOfType = (type: string): boolean => matchKey(type) === matchKey(entry.type ?? '');
      return [
        ...documents.filter((each) => each.equipmentIds.some((id) => register.get(id) === entry)),
        ...documents.filter((each) => each.types.some(isOfType)),
      ].map(listingOf);
    });
  }

  return {
    named,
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
