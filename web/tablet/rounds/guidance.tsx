import type { ReactNode } from 'react';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { limitsOf } from '../../../shared/checklists/value-text.ts';
import type { Excuse } from '../../../shared/rounds/progress.ts';
import { useWords } from '../../ui/words.ts';

/** What a good answer is: a reading's limits, or a choice's expected options. */
export function Expected({
  check,
  limits = limitsOf(check),
}: {
  check: Check;
  limits?: string;
}): ReactNode {
  const t = useWords();
  if (!limits) return null;
  return (
    <span>
      {measureOf(check)
        ? t('round.limits', { range: limits })
        : t('round.expected', { options: limits })}
    </span>
  );
}

export function useExcuseText(): (excuse: Excuse) => string {
  const t = useWords();
  return (excuse) =>
    excuse === 'does_not_apply'
      ? t('round.notNeeded')
      : t('round.outOfService', { reason: excuse.reason });
}
