import type { Check, ChecklistContent, Section } from '../checklists/checklist.ts';
import { addCheck } from '../checklists/edit.ts';
import type { Place } from '../checklists/places.ts';
import type { Equipment } from '../equipment/equipment.ts';
import { followed, TypeChange } from './change-type.ts';
import type { Fleet, Listing } from './fleet.ts';
import { missingFrom } from './gaps.ts';
import { likenessOf, mostAlike, type TypeCheck, type TypeList } from './type-checks.ts';

/** A location is each machine's own, unless several have the same. */
function sharedLocation({ members }: TypeCheck): Pick<Check, 'location' | 'secondLocation'> {
  const alike = mostAlike(members, ({ check }) => check.location);
  const from = alike.length > 1 && alike.length * 2 > members.length ? alike[0]?.check : undefined;
  return { location: from?.location, secondLocation: from?.secondLocation };
}

/** With the instructions and conditions of the other machines' sections, if most have the same. */
function newSection(fleet: Fleet, { members }: TypeCheck, to: Listing, id: string): Section {
  const alike = mostAlike(members, ({ listing, section }) => likenessOf(fleet, listing, section));
  const [donor] = alike.length * 2 > members.length ? alike : [];
  const guidance =
    donor && followed(donor.section, (checkId) => fleet.counterpart(checkId, donor.listing, to));
  return { ...guidance, id, title: to.machine.name, secondTitle: undefined, checks: [] };
}

function giveIn(
  fleet: Fleet,
  machine: Equipment,
  list: TypeList,
  { change, newId }: { change: TypeChange; newId: () => string },
): void {
  const { checklist, listings, checks: all } = list;
  const missing = missingFrom(list, machine);
  const had =
    listings.find((listing) => listing.machine === machine)?.checks ?? new Map<string, Place>();
  const [first] = missing;
  if (!first || (had.size === 0 && !machine.code)) return;

  // Every new check has its id before any link is followed.
  const to: Listing = { machine, checklist, checks: new Map(had) };
  for (const { key, usual } of missing)
    to.checks.set(key, { section: usual.section, check: { ...usual.check, id: newId() } });
  const given = missing.flatMap((each): [string, Check][] => {
    const { key, usual } = each;
    const { check = usual.check } = to.checks.get(key) ?? {};
    const own = followed(check, (checkId) => fleet.counterpart(checkId, usual.listing, to));
    const equipmentCode = had.size === 0 ? machine.code : undefined;
    return own ? [[key, { ...own, ...sharedLocation(each), equipmentCode }]] : [];
  });
  if (given.length < missing.length) {
    change.leftOut.push(to);
    return;
  }

  const idOf = (key: string | undefined): string | undefined => to.checks.get(key ?? '')?.check.id;
  function besideItsOwn(
    content: ChecklistContent,
    [key, check]: [string, Check],
  ): ChecklistContent {
    const earlier = all.slice(
      0,
      all.findIndex((each) => each.key === key),
    );
    const before =
      earlier.findLast((each) => to.checks.has(each.key))?.key ?? [...had.keys()].at(-1);
    return addCheck(content, idOf(before) ?? '', check);
  }
  change.edit(to, (content) => {
    if (had.size > 0) return given.reduce(besideItsOwn, content);
    const section = {
      ...newSection(fleet, first, to, newId()),
      checks: given.map(([, check]) => check),
    };
    const theirs = listings.flatMap(({ checks }) =>
      [...checks.values()].map(({ section }) => section),
    );
    const at = content.sections.findLastIndex(({ id }) => theirs.some((each) => each.id === id));
    return { ...content, sections: content.sections.toSpliced(at + 1, 0, section) };
  });
}

/** Gives each machine what it lacks in a checklist. To enter a new one it needs a code. */
export function giveChecks(
  fleet: Fleet,
  wanted: { machine: Equipment; list: TypeList }[],
  newId: () => string,
): TypeChange {
  const change = new TypeChange();
  // Each new section goes right after the old ones, so the last must go in first.
  for (const { machine, list } of wanted.toReversed())
    giveIn(fleet, machine, list, { change, newId });
  return change;
}
