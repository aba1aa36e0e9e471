import {
  type Check,
  type ChecklistVersion,
  checkName,
  type Section,
} from '../checklists/checklist.ts';
import { checkKey, type Place, placesOf } from '../checklists/places.ts';
import { namedBy } from '../equipment/entries.ts';
import { type Equipment, matchKey } from '../equipment/equipment.ts';
import type { Register } from '../equipment/register.ts';

// No template is stored. A type's checks are whatever its machines have, matched by label and kind.

/** One machine's checks in one checklist, by the key that they share with other machines'. */
export interface Listing {
  machine: Equipment;
  checklist: ChecklistVersion;
  checks: Map<string, Place>;
}

/** The machines of one type, and the checklists that they are on. */
export interface Fleet {
  machines: Equipment[];
  listings: Listing[];
  /** What a check means to this machine: its own "Fan running", or one particular machine's. */
  roleOf(listing: Listing, checkId: string): string;
  /** The check that is to `to` what this one is to `from`. */
  counterpart(checkId: string, from: Listing, to: Listing): string | undefined;
}

/** A machine's second check of one label and kind goes with the other machines' second. */
export function keyOf(check: Check, nth = 1): string {
  return [matchKey(checkName(check)), check.kind, nth].join('\n');
}

/** An item whose condition and formulas name other checks. Each of them does so by a `checkId`. */
export function withLinks<Item extends Check | Section>(
  item: Item,
  follow: (checkId: string) => string,
): Item {
  const { checks: _, ...own } = item as Section;
  const linked = JSON.parse(JSON.stringify(own), (field, value) =>
    field === 'checkId' ? follow(value) : value,
  );
  return { ...item, ...linked };
}

export function fleetOf(register: Register, checklists: ChecklistVersion[], type: string): Fleet {
  const listings = new Map<string, Listing>();
  const homes = new Map<string, { machine: Equipment; key: string }>();
  for (const checklist of checklists) {
    for (const place of placesOf(checklist)) {
      const machine = register.get(namedBy(place.section, place.check));
      if (!machine) continue;
      const id = `${checklist.id}/${machine.id}`;
      const listing = listings.get(id) ?? { machine, checklist, checks: new Map() };
      let nth = 1;
      while (listing.checks.has(keyOf(place.check, nth))) nth += 1;
      const key = keyOf(place.check, nth);
      listing.checks.set(key, place);
      listings.set(id, listing);
      homes.set(checkKey({ checklistId: checklist.id, checkId: place.check.id }), { machine, key });
    }
  }
  const homeOf = ({ checklist }: Listing, checkId: string): ReturnType<typeof homes.get> =>
    homes.get(checkKey({ checklistId: checklist.id, checkId }));
  const isOfType = (entry: Equipment): boolean =>
    register.get(entry.id) === entry && !!entry.type && matchKey(entry.type) === matchKey(type);

  return {
    machines: register.entries.filter(isOfType),
    listings: [...listings.values()].filter(({ machine }) => isOfType(machine)),
    roleOf(listing, checkId) {
      const home = homeOf(listing, checkId);
      return `${home?.machine === listing.machine ? 'own' : home?.machine.id} ${home?.key}`;
    },
    counterpart(checkId, from, to) {
      const home = homeOf(from, checkId);
      if (!home) return undefined;
      const listing =
        home.machine === from.machine ? to : listings.get(`${to.checklist.id}/${home.machine.id}`);
      return listing?.checks.get(home.key)?.check.id;
    },
  };
}
