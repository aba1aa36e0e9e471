import { applyRequest, newTask } from '../../shared/tasks/apply-request.ts';
import type { Task } from '../../shared/tasks/task.ts';
import { TASK_KINDS } from '../../shared/tasks/wire.ts';
import type { SyncState } from '../view/answer-view.ts';
import type { Mirror } from '../view/mirror.ts';

export type TaskView = Task & {
  /** Of this tablet's last request about it. */
  state: SyncState;
};

/** The replica's tasks with the outbox laid over them (T4), the newest first. */
export function viewTasks(mirror: Mirror): TaskView[] {
  const tasks = new Map<string, TaskView>(
    mirror.rows('task').map((task) => [task.id, { ...task, state: 'confirmed' }]),
  );
  for (const entry of TASK_KINDS.flatMap((kind) => mirror.overlay(kind))) {
    const { request } = entry;
    const stamp = mirror.stampOf(entry);
    const id = request.kind === 'task.open' ? request.requestId : request.body.taskId;
    const before = tasks.get(id);
    const after =
      request.kind === 'task.open'
        ? (before ?? newTask({ ...request.body, id }, stamp))
        : before && applyRequest(before, request, stamp);
    if (after) tasks.set(id, { ...after, state: mirror.stateOf(entry) });
  }
  return [...tasks.values()].sort((a, b) => b.opened.atMs - a.opened.atMs);
}
