import type { ReactNode } from 'react';
import type { Check } from '../../../../shared/checklists/checklist.ts';
import { paperOptions } from '../../../../shared/rounds/paper.ts';
import { useValueText } from '../../../ui/answer-text.ts';

/** A check's options with their keys, alike on paper and on the page where it is typed in. */
export function PaperOptions({ check }: { check: Check }): ReactNode {
  const valueText = useValueText();
  return paperOptions(check).map(({ key, value }) => (
    <span key={JSON.stringify(value)} className="paper-option">
      {key && <kbd>{key}</kbd>} {valueText(value, check)}
    </span>
  ));
}
