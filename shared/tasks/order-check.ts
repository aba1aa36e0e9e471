import * as z from 'zod';
import { defineKind, type KindDefinition, type Refusal, type Stamped } from '../sync/kind.ts';
import type { RowSet } from '../sync/row-set.ts';
import { uuid } from '../text.ts';
import { heldTask, inExecution, MOVED_ON, OPERATORS, outcomeOf } from './execution.ts';
import {
  type CommandState,
  commandRow,
  putTask,
  standingCommand,
  taskRow,
  withdrawCommand,
} from './rows.ts';
import { isFinished, MAX_MISMATCHES, type Task } from './task.ts';
import { withOutcome } from './unread.ts';

const bodySchema = inExecution.extend({ commandId: uuid, matches: z.boolean() });
type Check = Stamped<z.infer<typeof bodySchema>>;

function checkedCommand(rows: RowSet, { body }: Check): CommandState | undefined {
  return rows.find(commandRow, body.taskId).find(({ id }) => id === body.commandId);
}

/** The task with this check among its mismatches, unless it has no room for more. */
function withCheck(rows: RowSet, task: Task, check: Check): Task | undefined {
  const { mismatches = [] } = task;
  if (mismatches.length >= MAX_MISMATCHES) return undefined;
  const { body, stamp } = check;
  const { by, atMs, note } = outcomeOf('mismatch', check);
  const part = checkedCommand(rows, check)?.part;
  const lateMatch = body.matches || undefined;
  const kept = { requestId: stamp.requestId, by, atMs, note, part, lateMatch };
  return { ...task, mismatches: [...mismatches, kept] };
}

function wasWithdrawn(rows: RowSet, task: Task, check: Check): boolean {
  if (rows.partial)
    return task.status === 'CANCELLED' || task.execution?.id !== check.body.executionId;
  return checkedCommand(rows, check)?.withdrawn === true;
}

/** It finishes nothing, but the part may be in the machine by now, so it is kept (C11). */
function applyLateMatch(rows: RowSet, before: Task, check: Check): string | Refusal {
  const task = withCheck(rows, before, check);
  return task ? putTask(rows, task, { type: 'task.late_match' }).id : MOVED_ON;
}

function applyMatch(rows: RowSet, check: Check): string | Refusal {
  const { taskId, commandId } = check.body;
  const task = heldTask(rows, check);
  const command = standingCommand(rows, taskId);
  // No replica holds commands, so a tablet leaves this test to the server.
  const hasCommand = rows.partial || (command?.id === commandId && command.acknowledged);
  if (task?.status !== 'WAITING_CONFIRMATION' || !hasCommand) return MOVED_ON;

  const outcome = outcomeOf('matches', check);
  const ended = { status: 'CHECKED', outcome, order: undefined, restored: undefined } as const;
  putTask(rows, { ...task, ...ended }, { type: 'task.matches' });
  return taskId;
}

/** Whether the standing order is for the part that was checked, as it is again after a release. */
function ordersCheckedPart(rows: RowSet, task: Task, check: Check): boolean {
  if (isFinished(task)) return false;
  if (rows.partial) return task.execution?.id === check.body.executionId;
  const checked = checkedCommand(rows, check);
  if (!checked?.acknowledged) return false;
  return checked.part.key === standingCommand(rows, task.id)?.part.key;
}

/** What the operator saw is true whoever holds the task by now, so it is always kept (C11). */
function applyMismatch(rows: RowSet, before: Task, check: Check): string | Refusal {
  const { taskId } = check.body;
  const { by } = check.stamp;
  let task = withCheck(rows, before, check);
  if (!task) return MOVED_ON;

  if (ordersCheckedPart(rows, task, check)) {
    withdrawCommand(rows, taskId, 'mismatch');
    const outcome = outcomeOf('mismatch', check);
    const holderId = task.execution?.operator.id;
    const told = withOutcome(task, outcome, holderId === by.id ? [] : [holderId]);
    task = { ...told, status: 'OPEN', execution: undefined, order: undefined };
  }
  putTask(rows, task, { type: 'task.mismatch' });
  return taskId;
}

/** The order check: whether the real part is the one that the command names. */
export const orderCheckKind: KindDefinition<Check['body']> = defineKind({
  body: bodySchema,
  since: 1,
  sender: OPERATORS,
  summary: ({ note }) => [note],
  reads: ({ body }) => [
    [taskRow, body.taskId],
    [commandRow, body.taskId],
  ],
  apply(rows, check) {
    const task = rows.get(taskRow, check.body.taskId);
    if (!task) return MOVED_ON;
    if (task.mismatches?.some(({ requestId }) => requestId === check.stamp.requestId))
      return task.id;
    if (!check.body.matches) return applyMismatch(rows, task, check);
    return wasWithdrawn(rows, task, check)
      ? applyLateMatch(rows, task, check)
      : applyMatch(rows, check);
  },
});
