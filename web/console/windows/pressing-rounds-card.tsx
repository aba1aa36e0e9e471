import type { ReactNode } from 'react';
import { listPressingWindows, PRESSING_DAYS } from '../../../shared/windows/api.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { AttentionCard } from '../shell/attention-card.tsx';
import { useWindowItem } from './use-window-item.tsx';

export function PressingRoundsCard(): ReactNode {
  const t = useWords();
  const itemOf = useWindowItem();
  const { data, error } = useApi(listPressingWindows);
  const items = data?.map(itemOf);
  return (
    <AttentionCard
      title={t('calendar.pressing')}
      href="/calendar"
      quiet={t('calendar.allOnTime', { days: PRESSING_DAYS })}
      {...{ items, error }}
    />
  );
}
