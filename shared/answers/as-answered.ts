import type { Check, ChecklistVersion } from '../checklists/checklist.ts';
import { placesByCheck } from '../checklists/places.ts';
import type { Confirm } from './answer.ts';

/** A check as it was in the version that a confirm was made on, whose unit is the reading's. */
export function checkAsAnswered(
  { checklists }: { checklists: ChecklistVersion[] },
  check: Check,
  { checklistVersion }: Pick<Confirm, 'checklistVersion'>,
): Check {
  const madeOn = checklists.find(({ version }) => version === checklistVersion);
  return (madeOn && placesByCheck(madeOn).get(check.id)?.check) ?? check;
}
