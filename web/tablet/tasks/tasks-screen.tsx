import type { ReactNode } from 'react';
import { operatorTaskNeed } from '../../../shared/inbox/rule.ts';
import { isFinished, type Task } from '../../../shared/tasks/task.ts';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAuthor } from '../context.ts';
import { Page } from '../shell/page.tsx';
import { useTasks } from './stage.ts';
import { TaskList } from './task-list.tsx';

export default function TasksScreen(): ReactNode {
  const t = useWords();
  const { operatorId } = useAuthor();
  const rank = (task: Task): number =>
    operatorTaskNeed(task, operatorId) ? -1 : Number(isFinished(task));
  const tasks = useTasks().sort((a, b) => rank(a) - rank(b));
  return (
    <Page title={t('term.tasks')} back="/">
      {tasks.length > 0 ? (
        <TaskList tasks={tasks} />
      ) : (
        <Empty title={t('tasks.noTasks')}>{t('tasks.noTasksHint')}</Empty>
      )}
    </Page>
  );
}
