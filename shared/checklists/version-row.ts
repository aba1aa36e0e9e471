import type { ReplicatedRow } from '../sync/row-set.ts';
import type { ChecklistVersion } from './checklist.ts';

export const checklistVersionRow: ReplicatedRow<'checklistVersion', ChecklistVersion> = {
  name: 'checklistVersion',
  since: 1,
};

export function checklistVersionKey(checklistId: string, version: number): string {
  return `${checklistId}/${version}`;
}
