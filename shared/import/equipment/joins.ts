import * as z from 'zod';
import { checkName } from '../../checklists/checklist.ts';
import { placesOf } from '../../checklists/places.ts';
import { unitOf } from '../../checklists/value-text.ts';
import { KIND_NAMES } from '../../checks/kinds.ts';
import { plain } from '../../checks/plain.ts';
import type { Listed } from '../../equipment/entries.ts';
import { matchKey } from '../../equipment/equipment.ts';
import { checksOfPoint, type PointCheck, type Register } from '../../equipment/register.ts';
import { entryLabel } from '../../register/faults.ts';

const side = z.object({ kind: z.enum(KIND_NAMES), unit: z.string() });

/** How one check of a draft stands to a check of another checklist. */
export const joinSchema = z.object({
  checkId: z.string(),
  name: z.string(),
  equipment: z.string(),
  /**
   * `joins` and `stays`: they are one point, newly or still. `parts`: they no longer are. The others
   * are near misses, with one machine and label: another `kind` or `unit`, or a `twin` in one list.
   */
  how: z.enum(['joins', 'stays', 'parts', 'kind', 'unit', 'twin']),
  own: side,
  other: side.extend({ checklist: z.string() }),
});
export type Join = z.infer<typeof joinSchema>;

function missOf({ own, other }: Pick<Join, 'own' | 'other'>): Join['how'] {
  if (own.kind !== other.kind) return 'kind';
  return plain(own.unit) === plain(other.unit) ? 'twin' : 'unit';
}

/** `titles` are those of the other checklists that are in use, by id. */
export function joinsOf(
  { before, after }: { before: Register; after: Register },
  draft: Listed,
  titles: Map<string, string>,
): Join[] {
  return placesOf(draft).flatMap(({ check }) => {
    const ref = { checklistId: draft.id, checkId: check.id };
    const point = after.pointOf(ref);
    if (!point) return [];
    const name = checkName(check);
    const own = { kind: check.kind, unit: unitOf(check) };
    const sharers = new Set(checksOfPoint(before, ref).map(({ checklistId }) => checklistId));
    const namesakes = after
      .pointsOn(point.equipment.id)
      .filter(({ checks }) => matchKey(checkName(checks[0].check)) === matchKey(name))
      .flatMap(({ checks }) => checks);

    // One line for each other checklist: the first of these that it has a check in.
    const joins = new Map<string, Join>();
    function add(checks: PointCheck[], how?: (checklistId: string) => Join['how']): void {
      for (const { checklistId: id, check: theirs } of checks) {
        const checklist = titles.get(id);
        if (!point || !checklist || joins.has(id)) continue;
        const sides = { own, other: { checklist, kind: theirs.kind, unit: unitOf(theirs) } };
        const equipment = entryLabel(point.equipment);
        joins.set(id, {
          checkId: check.id,
          name,
          equipment,
          how: how?.(id) ?? missOf(sides),
          ...sides,
        });
      }
    }
    add(point.checks, (id) => (sharers.has(id) ? 'stays' : 'joins'));
    add(namesakes);
    add(before.pointOf(ref)?.checks ?? [], () => 'parts');
    return [...joins.values()];
  });
}
