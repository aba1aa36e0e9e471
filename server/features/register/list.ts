import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import type { ListedEntry } from '../../../shared/register/api.ts';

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
