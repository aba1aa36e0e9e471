import type { PointCheck, Register } from '../equipment/register.ts';
import type { Extent, Outage } from './outage.ts';

function checksOn(register: Register, ids: string[]): PointCheck[] {
  return ids.flatMap((id) => register.pointsOn(id)).flatMap(({ checks }) => checks);
}

function checksWithin(register: Register, equipmentId: string): PointCheck[] {
  const outer = register.get(equipmentId);
  const isWithin = (id: string): boolean => register.lineage(id).some((each) => each === outer);
  const ids = register.entries.flatMap(({ id, mergedInto }) => (mergedInto ? [] : id));
  return checksOn(register, ids.filter(isWithin));
}

/** A whole section that is about one machine stands for all that any checklist asks of it. */
function checksSharedWith(register: Register, extent: Extent): PointCheck[] {
  const { checklistId, sectionId, checkIds } = extent;
  const section = register.section(checklistId, sectionId);
  const own = checkIds ?? section?.checks.map(({ id }) => id) ?? [];
  const points = own.flatMap((checkId) => register.pointOf({ checklistId, checkId }) ?? []);
  const machines = [...new Set(points.map(({ equipment }) => equipment.id))];
  const shared =
    !checkIds && machines.length === 1
      ? checksOn(register, machines)
      : points.flatMap(({ checks }) => checks);
  const isOwn = new Set(own);
  return shared.filter((each) => each.checklistId !== checklistId || !isOwn.has(each.checkId));
}

function extentsOf(checks: PointCheck[]): Extent[] {
  const wanted = new Set(checks.map(({ check }) => check));
  const sections = new Map(checks.map(({ section, checklistId }) => [section, checklistId]));
  return Array.from(sections, ([section, checklistId]) => {
    const checkIds = section.checks.filter((check) => wanted.has(check)).map(({ id }) => id);
    const isWhole = checkIds.length === section.checks.length;
    return { checklistId, sectionId: section.id, checkIds: isWhole ? undefined : checkIds };
  });
}

/** All that an outage covers by the register as it is now. What it was given comes first. */
export function reachOf(
  register: Register,
  given: Extent | Required<Pick<Outage, 'equipmentId'>>,
): Extent[] {
  if ('equipmentId' in given) return extentsOf(checksWithin(register, given.equipmentId));
  return [given, ...extentsOf(checksSharedWith(register, given))];
}
