import { isHeldBy, type Task } from '../../../shared/tasks/task.ts';
import { authorisedCommand, type Held } from '../../tasks/holding.ts';
import { type TaskView, viewTasks } from '../../tasks/view-tasks.ts';
import { useAuthor, useMirror, useRuntime } from '../context.ts';
import { useSignal } from '../signal.ts';

/** Where a task stands for the operator who is signed in. */
export type Stage =
  | 'open'
  | 'choosing'
  | 'untold'
  | 'waiting'
  | 'receiving'
  | 'authorised'
  | 'elsewhere'
  | 'stopped'
  | 'CHECKED'
  | 'NO_PART_FOUND'
  | 'CANCELLED';

export type StagedTask = TaskView & { stage: Stage };

function stageOfOwn(task: TaskView, held: Held): Stage {
  if (held.troubles.has(task.id)) return 'stopped';
  if (task.status === 'CLAIMED') return 'choosing';
  if (task.state !== 'confirmed') return 'untold';
  if (authorisedCommand(held, task)) return 'authorised';
  return held.holdings.get(task.id)?.copy ? 'receiving' : 'waiting';
}

function endOf({ status }: Task): Stage | undefined {
  return status === 'OPEN' || status === 'CLAIMED' || status === 'WAITING_CONFIRMATION'
    ? undefined
    : status;
}

export function useTasks(): StagedTask[] {
  const mirror = useMirror();
  const held = useSignal(useRuntime().claims.held);
  const { operatorId } = useAuthor();

  function stageOf(task: TaskView): Stage {
    if (task.restored || mirror.link?.refused) return 'stopped';
    if (task.status === 'OPEN') return 'open';
    return isHeldBy(task, operatorId, mirror.link?.deviceId) ? stageOfOwn(task, held) : 'elsewhere';
  }
  return viewTasks(mirror).map((task) => ({ ...task, stage: endOf(task) ?? stageOf(task) }));
}
