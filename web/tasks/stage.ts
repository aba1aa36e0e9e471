import { isHeldBy, type Task } from '../../shared/tasks/task.ts';
import type { Link } from '../store/database.ts';
import { authorisedCommand, type Held } from './holding.ts';
import type { TaskView } from './view-tasks.ts';

/** Where a task stands for the operator who is signed in. */
export type Stage =
  | 'open'
  /** It has an order that no tablet has pulled, which goes to whoever takes it. */
  | 'ordered'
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

function stageOfOwn(task: TaskView, held: Held): Stage {
  if (held.troubles.has(task.id)) return 'stopped';
  if (task.status === 'CLAIMED') return 'choosing';
  if (authorisedCommand(held, task)) return 'authorised';
  if (task.order || held.holdings.get(task.id)?.copy) return 'receiving';
  return task.state === 'confirmed' ? 'waiting' : 'untold';
}

function endOf({ status }: Task): Stage | undefined {
  return status === 'OPEN' || status === 'CLAIMED' || status === 'WAITING_CONFIRMATION'
    ? undefined
    : status;
}

export function stageOf(
  task: TaskView,
  held: Held,
  operatorId: string,
  link: Pick<Link, 'deviceId' | 'refused'> | undefined,
): Stage {
  const end = endOf(task);
  if (end) return end;
  // A revocation stops only what this tablet holds.
  const heldHere = isHeldBy(task, task.execution?.operator.id, link?.deviceId);
  if (task.restored || (heldHere && link?.refused)) return 'stopped';
  if (isHeldBy(task, operatorId, link?.deviceId)) return stageOfOwn(task, held);
  if (task.order?.state === 'undelivered') return 'ordered';
  return task.status === 'OPEN' ? 'open' : 'elsewhere';
}
