import type { ReactNode } from 'react';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { rangeText } from '../../../shared/checks/range.ts';
import type { Excuse } from '../../../shared/rounds/progress.ts';
import { useWords } from '../../ui/words.ts';

/** What a good answer is: a reading's limits, or a choice's expected options. */
export function Expected({ check }: { check: Check }): ReactNode {
  const t = useWords();
  const range = check.kind === 'reading' && rangeText(check.normal);
  const options = check.kind === 'choice' && check.expected.join(' / ');
  if (range) return <span>{t('round.limits', { range })}</span>;
  return options ? <span>{t('round.expected', { options })}</span> : null;
}

export function useExcuseText(): (excuse: Excuse) => string {
  const t = useWords();
  return (excuse) =>
    excuse === 'does_not_apply'
      ? t('round.notNeeded')
      : t('round.outOfService', { reason: excuse.reason });
}
