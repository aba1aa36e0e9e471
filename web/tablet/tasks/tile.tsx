import type { ReactNode } from 'react';
import { worstFirst } from '../../../shared/inbox/need.ts';
import { isFinished } from '../../../shared/tasks/task.ts';
import { useWords } from '../../ui/words.ts';
import { useTaskNeeds } from './needs.ts';
import { type StagedTask, useTasks } from './stage.ts';

function newsOf({ stage, outcome }: StagedTask): 'stopped' | 'sentBack' | undefined {
  if (stage === 'stopped') return stage;
  return stage === 'choosing' && outcome?.kind === 'sent_back' ? 'sentBack' : undefined;
}

export function TasksSummary(): ReactNode {
  const t = useWords();
  const open = useTasks().filter((task) => !isFinished(task));
  const [need] = useTaskNeeds().sort(worstFirst);
  const news = open.map(newsOf).find(Boolean);
  const alert = news ? t(`tasks.news.${news}`) : need?.text;
  if (alert) return <span className="tile-alert">{alert}</span>;
  return (
    <span className="muted">
      {open.length > 0 ? t('tasks.openCount', { count: open.length }) : t('tasks.noneOpen')}
    </span>
  );
}
