import type { ReactNode } from 'react';
import { isFinished } from '../../../shared/tasks/task.ts';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { Page } from '../shell/page.tsx';
import { useTasks } from './stage.ts';
import { TaskList } from './task-list.tsx';

export default function TasksScreen(): ReactNode {
  const t = useWords();
  const tasks = useTasks().sort((a, b) => Number(isFinished(a)) - Number(isFinished(b)));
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
