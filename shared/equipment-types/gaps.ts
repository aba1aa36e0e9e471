import type { ChecklistVersion } from '../checklists/checklist.ts';
import type { Equipment } from '../equipment/equipment.ts';
import { inNaturalOrder } from '../names.ts';
import type { Fleet, Listing } from './fleet.ts';
import type { TypeCheck, TypeList } from './type-checks.ts';

/** Those that a machine lacks, and that most of the checklist's other machines of its type have. */
export function missingFrom({ checks }: TypeList, machine: Equipment): TypeCheck[] {
  const isOther = (listing: Listing): boolean => listing.machine !== machine;
  return checks.filter(
    ({ members, lacking }) =>
      members.every(({ listing }) => isOther(listing)) &&
      members.length > lacking.filter(isOther).length,
  );
}

/** A machine that lacks checks of its type. */
export interface Gap {
  machine: Equipment;
  missing: TypeCheck[];
  /** Where they are missing from. Empty if nothing tells which checklist is its own. */
  suggested: ChecklistVersion[];
  /** It is to enter a checklist, where only a code could name it. */
  needsCode: boolean;
}

/**
 * A machine belongs in a checklist that has most of its type. But with a checklist for each floor,
 * one that has the same checks elsewhere lacks nothing.
 */
export function gapsOf(fleet: Fleet, lists: TypeList[]): Gap[] {
  const listedCount = new Set(fleet.listings.map(({ machine }) => machine)).size;
  const machines = fleet.machines.toSorted((a, b) =>
    inNaturalOrder(a.code ?? a.name, b.code ?? b.name),
  );
  return machines.flatMap((machine) => {
    const own = fleet.listings.filter((listing) => listing.machine === machine);
    const isIn = (checklist: ChecklistVersion): boolean =>
      own.some((listing) => listing.checklist === checklist);
    const missing = lists.flatMap((list) => {
      if (isIn(list.checklist)) return missingFrom(list, machine);
      const all = list.listings.length * 2 > listedCount ? missingFrom(list, machine) : [];
      return all.every(({ key }) => own.some(({ checks }) => checks.has(key))) ? [] : all;
    });
    const suggested = [...new Set(missing.map(({ checklist }) => checklist))];
    const needsCode = !machine.code && !suggested.some(isIn);
    return missing.length > 0 || own.length === 0 ? { machine, missing, suggested, needsCode } : [];
  });
}
