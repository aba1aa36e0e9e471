import type { ArchivedRow, RowDefinition, RowSet } from '../sync/row-set.ts';
import type { TaskEvent, TaskEvents } from './events.ts';
import type { Outcome, Task } from './task.ts';

export const taskRow: ArchivedRow<'task', Task> = { name: 'task', since: 1, group: 'tasks' };

export interface ActiveCommand {
  id: string;
  acknowledged: boolean;
  withdrawn?: boolean;
}

/** By task. */
export const activeCommandRow: RowDefinition<'activeCommand', ActiveCommand> = {
  name: 'activeCommand',
};

/** When the site was last restored from a backup. Its one key is `LAST_RESTORE`. */
export const restoreRow: RowDefinition<'restore', number> = { name: 'restore' };
export const LAST_RESTORE = 'last';

/** Logs a change to a task, and stores the task as its next revision. */
export function putTask(rows: RowSet, changed: Task, event: TaskEvent): Task {
  const task = { ...changed, revision: changed.revision + 1 };
  rows.emit<TaskEvents>({ ...event, subject: task.id });
  rows.put(taskRow, task.id, task);
  return task;
}

export function withdrawCommand(rows: RowSet, taskId: string, reason: Outcome['kind']): void {
  const command = rows.get(activeCommandRow, taskId);
  if (!command || command.withdrawn) return;
  const data = { commandId: command.id, reason };
  rows.emit<TaskEvents>({ type: 'task.authorisation_withdrawn', subject: taskId, data });
  rows.put(activeCommandRow, taskId, { ...command, withdrawn: true });
}
