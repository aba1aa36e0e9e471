import type { ReactNode } from 'react';
import { listTasks, needOf } from '../../../shared/tasks/api.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { AttentionCard } from '../shell/attention-card.tsx';

/** The tasks that cannot go on without a supervisor, the oldest first. */
export function TasksCard(): ReactNode {
  const t = useWords();
  const { data, error } = useApi(listTasks, { query: { show: 'unfinished', limit: 500 } });
  const items = data?.items.toReversed().flatMap((each) => {
    const { id, sku, quantity, finding } = each.task;
    const need = needOf(each);
    if (!need) return [];
    const label = t('tasks.wanted', { sku, quantity });
    const detail = `${t(`orders.need.${need}`)} · ${finding.title}`;
    return [{ key: id, href: `/tasks/${id}`, label, detail }];
  });
  return (
    <AttentionCard
      title={t('orders.cardTitle')}
      href="/tasks"
      quiet={t('orders.cardQuiet')}
      more={Boolean(data?.next)}
      {...{ items, error }}
    />
  );
}
