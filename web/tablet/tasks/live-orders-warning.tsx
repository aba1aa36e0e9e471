import type { ReactNode } from 'react';
import { isFinished } from '../../../shared/tasks/task.ts';
import { TasksWarning } from '../../ui/tasks/tasks-warning.tsx';
import { useTasksOn } from './stage.ts';

/** For the form that closes a finding, which cancels none of its tasks. */
export function LiveOrdersWarning({ findingId }: { findingId: string }): ReactNode {
  const live = useTasksOn(findingId).filter((task) => !isFinished(task));
  return <TasksWarning about="liveOrders" tasks={live} />;
}
