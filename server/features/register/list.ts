import { namedBy } from '../../../shared/equipment/entries.ts';
import { type Equipment, idOfCode } from '../../../shared/equipment/equipment.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import type { ListedEntry } from '../../../shared/register/api.ts';
import { codesOf } from '../../../shared/register/faults.ts';
import type { Machine } from '../../../shared/register/machine-api.ts';

export function listed({ get, pointsOn }: Register, entry: Equipment): ListedEntry {
  const machine = get(entry.id);
  const points = machine === entry ? pointsOn(entry.id) : [];
  const checks = points.flatMap((point) => point.checks);
  return {
    ...entry,
    parentId: get(entry.parentId)?.id,
    mergedInto: machine === entry ? undefined : machine?.id,
    points: points.length,
    checklistIds: [...new Set(checks.map(({ checklistId }) => checklistId))],
  };
}

/** Two that were merged often have one name, and only their checklists tell them apart. */
function withOwnChecks(register: Register, merged: Equipment): ListedEntry {
  const names = new Set([merged.id, ...codesOf(merged).map(idOfCode)]);
  const own = register
    .pointsOn(merged.id)
    .flatMap(({ checks }) => checks)
    .filter(({ section, check }) => names.has(namedBy(section, check)));
  const checklistIds = [...new Set(own.map(({ checklistId }) => checklistId))];
  return { ...listed(register, merged), checklistIds };
}

export function machineOf(register: Register, machine: Equipment): Machine {
  const { entries, get, lineage } = register;
  const isInside = (entry: Equipment): boolean =>
    get(entry.parentId) === machine && get(entry.id) === entry;
  return {
    entry: listed(register, machine),
    places: lineage(machine.id).slice(1).reverse(),
    inside: entries.filter(isInside).map((entry) => listed(register, entry)),
    merged: entries
      .filter((entry) => entry !== machine && get(entry.id) === machine)
      .map((entry) => withOwnChecks(register, entry)),
  };
}
