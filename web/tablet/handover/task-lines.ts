import type { Sheet } from '../../../shared/handover/handover.ts';
import { clip } from '../../../shared/handover/line.ts';
import { needyFirst } from '../../../shared/inbox/need.ts';
import { operatorTaskNeed } from '../../../shared/inbox/rule.ts';
import { isFinished, type Task } from '../../../shared/tasks/task.ts';
import { viewTasks } from '../../tasks/view-tasks.ts';
import type { Mirror } from '../../view/mirror.ts';
import { findingNow } from '../tasks/finding-now.ts';

type TaskLine = NonNullable<Sheet['tasks']>['items'][number];

function stepOf({ status, order }: Task): TaskLine['step'] {
  if (order) return order.state === 'delivered' ? 'unchecked' : 'undelivered';
  if (status === 'WAITING_CONFIRMATION') return 'decision';
  return status === 'CLAIMED' ? 'choosing' : 'untaken';
}

/** Every unfinished task: first those that wait for an operator, and then the newest. */
export function taskLines(mirror: Mirror): TaskLine[] {
  const unfinished = viewTasks(mirror).filter((task) => !isFinished(task));
  return needyFirst(unfinished, (task) =>
    operatorTaskNeed(task, task.execution?.operator.id ?? ''),
  ).map((task) => ({
    id: task.id,
    sku: clip(task.sku),
    quantity: task.quantity,
    title: clip(task.finding.title),
    findingClosed: findingNow(mirror, task).closed || undefined,
    step: stepOf(task),
    byName: task.execution && clip(task.execution.operator.name),
  }));
}
