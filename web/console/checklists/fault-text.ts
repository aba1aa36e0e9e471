import { MAX_CHECKS } from '../../../shared/checklists/checklist.ts';
import type { DraftFault } from '../../../shared/checklists/draft-faults.ts';
import type { Words } from '../../../shared/words/words.ts';

export function faultText(t: Words, { code, field }: DraftFault): string {
  return t(`editor.fault.${code}`, {
    field: field && t(`checklist.field.${field}`),
    most: MAX_CHECKS,
  });
}
