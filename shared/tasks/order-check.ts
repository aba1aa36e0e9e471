import * as z from 'zod';
import { defineKind, type KindDefinition, type Refusal, type Stamped } from '../sync/kind.ts';
import type { RowSet } from '../sync/row-set.ts';
import { uuid } from '../text.ts';
import { heldTask, inExecution, MOVED_ON, OPERATORS, outcomeOf } from './execution.ts';
import { commandRow, putTask, standingCommand, taskRow, withdrawCommand } from './rows.ts';
import { isFinished, MAX_MISMATCHES, type Task } from './task.ts';
import { withOutcome } from './unread.ts';

const bodySchema = inExecution.extend({ commandId: uuid, matches: z.boolean() });
type Check = Stamped<z.infer<typeof bodySchema>>;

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
function ordersCheckedPart(rows: RowSet, task: Task, { body }: Check): boolean {
  if (isFinished(task)) return false;
  if (rows.partial) return task.execution?.id === body.executionId;
  const checked = rows.get(commandRow, body.commandId);
  if (!checked?.acknowledged) return false;
  return checked.part.key === standingCommand(rows, task.id)?.part.key;
}

/** What the operator saw is true whoever holds the task by now, so it is always kept (C11). */
function applyMismatch(rows: RowSet, check: Check): string | Refusal {
  const { taskId, commandId } = check.body;
  const { requestId, by } = check.stamp;
  const before = rows.get(taskRow, taskId);
  const earlier = before?.mismatches ?? [];
  if (earlier.some((each) => each.requestId === requestId)) return taskId;
  if (!before || earlier.length >= MAX_MISMATCHES) return MOVED_ON;

  const outcome = outcomeOf('mismatch', check);
  const part = rows.find(commandRow, taskId).find(({ id }) => id === commandId)?.part;
  const mismatch = { requestId, by: outcome.by, atMs: outcome.atMs, note: outcome.note, part };
  let task: Task = { ...before, mismatches: [...earlier, mismatch] };
  if (ordersCheckedPart(rows, task, check)) {
    withdrawCommand(rows, taskId, 'mismatch');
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
  apply: (rows, check) => (check.body.matches ? applyMatch : applyMismatch)(rows, check),
});
