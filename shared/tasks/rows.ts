import type { ArchivedRow, RowDefinition, RowSet } from '../sync/row-set.ts';
import type { TaskEvent, TaskEvents } from './events.ts';
import type { Mismatch, Outcome, Task } from './task.ts';

export const taskRow: ArchivedRow<'task', Task> = { name: 'task', since: 1, group: 'tasks' };

/** What requests need to know of a command. No tablet pulls it. */
export interface CommandState {
  id: string;
  taskId: string;
  part: NonNullable<Mismatch['part']>;
  acknowledged: boolean;
  withdrawn: boolean;
}

/** Reading a task's id loads every command that it has had. */
export const commandRow: RowDefinition<'command', CommandState> = {
  name: 'command',
  indexKeys: ({ taskId }) => [taskId],
};

export function standingCommand(rows: RowSet, taskId: string): CommandState | undefined {
  return rows.find(commandRow, taskId).find(({ withdrawn }) => !withdrawn);
}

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
  const command = standingCommand(rows, taskId);
  if (!command) return;
  const data = { commandId: command.id, reason };
  rows.emit<TaskEvents>({ type: 'task.authorisation_withdrawn', subject: taskId, data });
  rows.put(commandRow, command.id, { ...command, withdrawn: true });
}
