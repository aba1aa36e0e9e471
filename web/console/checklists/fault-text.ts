import { MAX_CHECKS } from '../../../shared/checklists/checklist.ts';
import type { DraftFault } from '../../../shared/checklists/draft-faults.ts';
import { useWords } from '../../ui/words.ts';

export function useFaultText(): (fault: DraftFault) => string {
  const t = useWords();
  return ({ code, field }) =>
    t(`editor.fault.${code}`, { field: field && t(`checklist.field.${field}`), most: MAX_CHECKS });
}
