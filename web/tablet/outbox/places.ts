import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { type Place, placesOf } from '../../../shared/checklists/places.ts';

export function placeOf(
  checklist: ChecklistVersion | undefined,
  checkId: string,
): Place | undefined {
  return checklist && placesOf(checklist).find(({ check }) => check.id === checkId);
}
