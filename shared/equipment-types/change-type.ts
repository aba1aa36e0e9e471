import type { Check, ChecklistContent, ChecklistVersion } from '../checklists/checklist.ts';
import { contentOf } from '../checklists/checklist.ts';
import { addCheck, changeChecks, remove } from '../checklists/edit.ts';
import { type Fleet, keyOf, type Listing, withLinks } from './fleet.ts';
import type { Member } from './type-checks.ts';

/** The next versions that one change to a type makes. */
export class TypeChange {
  readonly contents = new Map<ChecklistVersion, ChecklistContent>();
  /** Left as they are, since they lack a check that a condition or a formula needs. */
  readonly leftOut: Listing[] = [];

  edit({ checklist }: Listing, change: (content: ChecklistContent) => ChecklistContent): void {
    this.contents.set(checklist, change(this.contents.get(checklist) ?? contentOf(checklist)));
  }
}

/** Undefined if a link leads nowhere. */
export function followed<Item extends Parameters<typeof withLinks>[0]>(
  item: Item,
  follow: (checkId: string) => string | undefined,
): Item | undefined {
  let isWhole = true;
  const linked = withLinks(item, (checkId) => {
    const id = follow(checkId);
    isWhole &&= id !== undefined;
    return id ?? checkId;
  });
  return isWhole ? linked : undefined;
}

/**
 * A member's check as if it were on the model's machine. One form can then edit them all, and a
 * condition on each machine's own fan shows there as one condition.
 */
export function asOn(fleet: Fleet, model: Member, { check, listing }: Member): Check {
  const follow = (id: string): string => fleet.counterpart(id, listing, model.listing) ?? id;
  return { ...withLinks(check, follow), id: model.check.id };
}

/** `edits` has each member's check from `asOn`, as the form has left it. Other fields stay. */
export function changeCheck(fleet: Fleet, model: Member, edits: Map<Member, Check>): TypeChange {
  const change = new TypeChange();
  for (const [member, edited] of edits) {
    const { check, listing } = member;
    const shown = asOn(fleet, model, member);
    const fields = (Object.keys({ ...shown, ...edited }) as (keyof Check)[]).filter(
      (field) => JSON.stringify(shown[field]) !== JSON.stringify(edited[field]),
    );
    if (fields.length === 0) continue;
    // A link that it already had stays, even where the model has nothing like it.
    const had = new Map<string, string>();
    withLinks(check, (id) => {
      had.set(fleet.counterpart(id, listing, model.listing) ?? id, id);
      return id;
    });
    const own = followed(
      edited,
      (id) => had.get(id) ?? fleet.counterpart(id, model.listing, listing),
    );
    if (!own) {
      change.leftOut.push(listing);
      continue;
    }
    const touched = fields.map((field) => [field, own[field]]);
    const next: Check = { ...check, ...Object.fromEntries(touched) };
    change.edit(listing, (content) => changeChecks(content, new Set([check.id]), () => next));
  }
  return change;
}

/** Adds a check that was written for the model's machine after each machine's last. */
export function addToAll(
  fleet: Fleet,
  model: Listing,
  { check, listings }: { check: Check; listings: Listing[] },
  newId: () => string,
): TypeChange {
  const change = new TypeChange();
  for (const listing of listings) {
    const last = [...listing.checks.values()].at(-1)?.check;
    if (!last || listing.checks.has(keyOf(check))) continue;
    const own = followed(check, (id) => fleet.counterpart(id, model, listing));
    if (!own) change.leftOut.push(listing);
    else change.edit(listing, (content) => addCheck(content, last.id, { ...own, id: newId() }));
  }
  return change;
}

/** A section goes with its last check. */
export function removeFromAll(members: Member[]): TypeChange {
  const change = new TypeChange();
  for (const { listing, check } of members) {
    change.edit(listing, (content) => {
      const { sections } = remove(content, new Set([check.id]));
      return { ...content, sections: sections.filter(({ checks }) => checks.length > 0) };
    });
  }
  return change;
}
