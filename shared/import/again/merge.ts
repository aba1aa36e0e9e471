import type { Check, ChecklistContent, Section } from '../../checklists/checklist.ts';
import { changedFields } from '../../checklists/diff.ts';
import { groupBy } from '../../register/tree.ts';
import { mergeFields } from './merge-fields.ts';

/** One thing as the sheet gave it last time, as it is in the checklist, and as the sheet gives it now. */
export interface Three<Item> {
  base: Item;
  current: Item;
  sheet: Item;
}

function each<Item, Result>(three: Three<Item>, of: (item: Item) => Result): Three<Result> {
  return { base: of(three.base), current: of(three.current), sheet: of(three.sheet) };
}

/** The checklist's order, unless the sheet's has changed. What only the other has follows its neighbour. */
function mergeOrder({ base, current, sheet }: Three<string[]>, members: Set<string>): string[] {
  const [inBase, inSheet] = [new Set(base), new Set(sheet)];
  const hasMoved =
    base.filter((id) => inSheet.has(id)).join() !== sheet.filter((id) => inBase.has(id)).join();
  const [leading, other] = hasMoved ? [sheet, current] : [current, sheet];
  const order = leading.filter((id) => members.has(id));
  let at = 0;
  for (const id of other.filter((id) => members.has(id))) {
    const known = order.indexOf(id);
    if (known < 0) order.splice(at, 0, id);
    at = (known < 0 ? at : known) + 1;
  }
  return order;
}

function mergeItem<Item extends object>({
  base,
  current,
  sheet,
}: Three<Item | undefined>): Item | undefined {
  if (!current || !sheet) return current ?? sheet;
  return mergeFields(base ?? current, current, sheet);
}

type Placed = { check: Check; sectionId: string };

function mergeCheck(three: Three<Placed | undefined>): Placed | undefined {
  const { base, current, sheet } = three;
  if (base && !sheet) return undefined;
  if (base && sheet && !current)
    return changedFields(base.check, sheet.check).length > 0 ? sheet : undefined;
  const check = mergeItem(each(three, (placed) => placed?.check));
  const home = sheet?.sectionId === base?.sectionId ? current : sheet;
  return check && home && { check, sectionId: home.sectionId };
}

/**
 * Applies to the checklist only what the sheet has changed, by check and by field. So what was done
 * in the editor stays, and where both changed one thing the sheet wins. Ids must match already.
 */
export function merge(three: Three<ChecklistContent>): ChecklistContent {
  const sections = each(three, ({ sections }) => new Map(sections.map((one) => [one.id, one])));
  const placed = each(three, (content) => {
    const all = content.sections.flatMap(({ id: sectionId, checks }) =>
      checks.map((check) => ({ check, sectionId })),
    );
    return new Map(all.map((one) => [one.check.id, one]));
  });
  const kept = [...new Set([...placed.current.keys(), ...placed.sheet.keys()])].flatMap(
    (id) => mergeCheck(each(placed, (all) => all.get(id))) ?? [],
  );
  const bySection = groupBy(kept, ({ sectionId }) => sectionId);

  function mergeSection(id: string): Section[] {
    const own = each(sections, (all) => all.get(id));
    const checks = new Map(bySection.get(id)?.map(({ check }) => [check.id, check]));
    const orders = each(own, (section) => section?.checks.map((check) => check.id) ?? []);
    const order = mergeOrder(orders, new Set(checks.keys()));
    const section = mergeItem(own);
    return section ? [{ ...section, checks: order.flatMap((one) => checks.get(one) ?? []) }] : [];
  }
  const order = mergeOrder(
    each(sections, (all) => [...all.keys()]),
    new Set(bySection.keys()),
  );
  const { base, current, sheet } = three;
  return { ...mergeFields(base, current, sheet), sections: order.flatMap(mergeSection) };
}
