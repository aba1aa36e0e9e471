import type { Check, ChecklistVersion } from '../checklists/checklist.ts';
import { placesByCheck } from '../checklists/places.ts';
import type { Confirm } from './answer.ts';

/** Finds a version of one checklist by its number. */
export type VersionOf = (version: number) => ChecklistVersion | undefined;

export function versionsIn({ checklists }: { checklists: ChecklistVersion[] }): VersionOf {
  return (wanted) => checklists.find(({ version }) => version === wanted);
}

/** A check as it was in the version that a confirm was made on, which gives a reading its unit. */
export function checkAsAnswered(
  versionOf: VersionOf,
  check: Check,
  confirm: Confirm | undefined,
): Check {
  const madeOn = confirm && versionOf(confirm.checklistVersion);
  return (madeOn && placesByCheck(madeOn).get(check.id)?.check) ?? check;
}
