import type { Check, ChecklistVersion, Section } from '../checklists/checklist.ts';
import { changedFields, type Field } from '../checklists/diff.ts';
import type { Place } from '../checklists/places.ts';
import { canonicalJson } from '../hash.ts';
import { groupBy } from '../register/tree.ts';
import { type Fleet, type Listing, withLinks } from './fleet.ts';

/** One machine's own check. */
export interface Member extends Place {
  listing: Listing;
}

/** A check as the machines of a type have it in one checklist. */
export interface TypeCheck {
  key: string;
  checklist: ChecklistVersion;
  members: Member[];
  /** One that has it as most of them do. */
  usual: Member;
  exceptions: { member: Member; fields: Field[] }[];
  /** The type's machines that are in the checklist without it. */
  lacking: Listing[];
}

/** All of a check or a section that could be the same on another machine. */
export function likenessOf(fleet: Fleet, listing: Listing, item: Check | Section): object {
  const linked = withLinks(item, (checkId) => fleet.roleOf(listing, checkId));
  const own = [
    'id',
    'equipmentCode',
    'location',
    'secondLocation',
    'title',
    'secondTitle',
    'checks',
  ];
  return Object.fromEntries(Object.entries(linked).filter(([field]) => !own.includes(field)));
}

/** The largest group of items that are alike; of equal groups, the first. */
export function mostAlike<Item>(items: Item[], likeness: (item: Item) => unknown): Item[] {
  const groups = groupBy(items, (item) => canonicalJson(likeness(item) ?? null));
  return [...groups.values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

/** A type's machines in one checklist, and their checks. */
export interface TypeList {
  checklist: ChecklistVersion;
  listings: Listing[];
  checks: TypeCheck[];
}

export function listsOf(fleet: Fleet): TypeList[] {
  return [...groupBy(fleet.listings, ({ checklist }) => checklist)].map(([checklist, listings]) => {
    return { checklist, listings, checks: checksIn(fleet, checklist, listings) };
  });
}

/** In the order of the machine that has most. */
function checksIn(fleet: Fleet, checklist: ChecklistVersion, listings: Listing[]): TypeCheck[] {
  const fullestFirst = listings.toSorted((a, b) => b.checks.size - a.checks.size);
  const likeness = ({ listing, check }: Member): object => likenessOf(fleet, listing, check);
  return [...new Set(fullestFirst.flatMap(({ checks }) => [...checks.keys()]))].flatMap((key) => {
    const members = listings.flatMap((listing) => {
      const place = listing.checks.get(key);
      return place ? { ...place, listing } : [];
    });
    const [usual] = mostAlike(members, likeness);
    if (!usual) return [];
    const exceptions = members
      .map((member) => ({ member, fields: changedFields(likeness(usual), likeness(member)) }))
      .filter(({ fields }) => fields.length > 0);
    const lacking = listings.filter(({ checks }) => !checks.has(key));
    return { key, checklist, members, usual, exceptions, lacking };
  });
}
