import type { ReactNode } from 'react';
import { liveConfirms } from '../../../shared/answers/answer.ts';
import { checkFor, listConflicts, type OpenConflict } from '../../../shared/answers/api.ts';
import { valueCredit } from '../../../shared/answers/credits.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { useWords } from '../../ui/words.ts';
import { usePages } from '../api.ts';
import { AttentionCard } from '../shell/attention-card.tsx';
import { keyOf } from './settle.tsx';

/** 1 if a conflicting answer is abnormal, so that such conflicts sort first. */
function hidesAbnormal({ answer }: OpenConflict): number {
  return Number(answer.conflicts.some(({ abnormal }) => abnormal));
}

export function ConflictsCard(): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { data, error, hasNextPage } = usePages(listConflicts);
  const items = data
    ?.toSorted((a, b) => hidesAbnormal(b) - hidesAbnormal(a))
    .map((conflict) => ({
      key: keyOf(conflict),
      href: '/conflicts',
      label: checkName(conflict.check),
      detail: liveConfirms(conflict.answer)
        .map((confirm) =>
          t('common.labelled', {
            label: authorName(valueCredit(confirm)),
            text: valueText(confirm.value, checkFor(conflict, confirm), confirm.decimals),
          }),
        )
        .join(' · '),
    }));
  return (
    <AttentionCard
      title={t('conflicts.openTitle')}
      href="/conflicts"
      quiet={t('conflicts.quiet')}
      more={hasNextPage}
      {...{ items, error }}
    />
  );
}
