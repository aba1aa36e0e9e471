import type { ReactNode } from 'react';
import { handedOver } from '../../../shared/tasks/handed-over.ts';
import type { Task } from '../../../shared/tasks/task.ts';
import { viewTasks } from '../../tasks/view-tasks.ts';
import { Notice } from '../../ui/notice.tsx';
import { TasksWarning } from '../../ui/tasks/tasks-warning.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { viewRows } from '../../view/rows.ts';
import { useAuthor, useMirror } from '../context.ts';

/** Why another operator's order cannot be taken. A supervisor is "asked" only once the server knows. */
export function DeliveredElsewhere({ task }: { task: Task }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const nowMs = useNow();
  if (handedOver(task, mirror.rows('handover'), nowMs))
    return <Notice>{t('tasks.cannotTake.asked')}</Notice>;
  const isUnsent = handedOver(task, viewRows(mirror, 'handover'), nowMs);
  return <Notice>{t(isUnsent ? 'tasks.cannotTake.toBeAsked' : 'problem.task_delivered')}</Notice>;
}

/** For the operator who is about to hand over. */
export function HeldOrdersWarning(): ReactNode {
  const { operatorId } = useAuthor();
  const held = viewTasks(useMirror()).filter(
    ({ order, execution }) => order?.state === 'delivered' && execution?.operator.id === operatorId,
  );
  return <TasksWarning about="heldOrders" tasks={held} />;
}
