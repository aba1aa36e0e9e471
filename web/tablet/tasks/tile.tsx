import type { ReactNode } from 'react';
import { isFinished } from '../../../shared/tasks/task.ts';
import { useWords } from '../../ui/words.ts';
import { type StagedTask, useTasks } from './stage.ts';

function newsOf({ stage, outcome }: StagedTask): 'authorised' | 'stopped' | 'sentBack' | undefined {
  if (stage === 'authorised' || stage === 'stopped') return stage;
  return stage === 'choosing' && outcome?.kind === 'sent_back' ? 'sentBack' : undefined;
}

export function TasksSummary(): ReactNode {
  const t = useWords();
  const open = useTasks().filter((task) => !isFinished(task));
  const news = open.map(newsOf).find(Boolean);
  if (news) return <span className="tile-alert">{t(`tasks.news.${news}`)}</span>;
  return (
    <span className="muted">
      {open.length > 0 ? t('tasks.openCount', { count: open.length }) : t('tasks.noneOpen')}
    </span>
  );
}
