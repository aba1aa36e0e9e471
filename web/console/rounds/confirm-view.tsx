import { useWords } from '../../ui/words.ts';
import './rounds.css';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Confirm } from '../../../shared/answers/answer.ts';
import { contributionsOf } from '../../../shared/answers/contributions.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { replacementText } from '../../../shared/readings/use-text.ts';
import { CriticalBadge } from '../../ui/abnormal-badge.tsx';
import { useValueText } from '../../ui/answer-text.ts';
import { Contributions } from '../../ui/contributions.tsx';
import { Badge } from '../../ui/notice.tsx';
import { Photo } from '../photos/photo.tsx';

/** Confirms that agree on a value may have been judged on different versions. */
export function worstOf(standing: Confirm[]): Confirm | undefined {
  return (
    standing.findLast(({ critical }) => critical) ??
    standing.findLast(({ abnormal }) => abnormal) ??
    standing.at(-1)
  );
}

export function ConfirmValue({ confirm, check }: { confirm: Confirm; check: Check }): ReactNode {
  const t = useWords();
  const text = useValueText()(confirm.value, check, confirm.decimals);
  const { abnormal } = confirm;
  return (
    <div className="marks">
      {abnormal !== 'failed' && <strong className="typed">{text}</strong>}
      {abnormal && (
        <Badge tone="alarm" icon={TriangleAlert}>
          {abnormal === 'failed' ? text : t(`abnormal.${abnormal}`)}
        </Badge>
      )}
      {confirm.critical && <CriticalBadge />}
      {confirm.replaced && (
        <span className="muted small">{replacementText(confirm.replaced, t)}</span>
      )}
    </div>
  );
}

/** Who gave the value and when, and who added what to it. */
export function ConfirmDetails({ confirms }: { confirms: Confirm[] }): ReactNode {
  return (
    <div className="stack tight">
      <Contributions contributions={contributionsOf(confirms)} Photo={Photo} />
    </div>
  );
}
