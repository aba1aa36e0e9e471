import { type ReactNode, useMemo } from 'react';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import { staleLimits } from '../../../shared/checklists/stale-limits.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';

interface StaleLimitsProps {
  before: ChecklistContent;
  after: ChecklistContent;
}

export function StaleLimits({ before, after }: StaleLimitsProps): ReactNode {
  const t = useWords();
  const stale = useMemo(() => staleLimits(before, after), [before, after]);
  return stale.map(({ text, limit }) => (
    <Notice key={`${limit} ${text}`} tone="warn">
      {t('publish.staleLimit', { text, limit: String(limit) })}
    </Notice>
  ));
}
