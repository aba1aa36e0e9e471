import * as z from 'zod';
import type { Refusal, Sender, Stamped } from '../sync/kind.ts';
import type { RowSet } from '../sync/row-set.ts';
import { trustedTimeMs } from '../sync/stamp.ts';
import { text, uuid } from '../text.ts';
import { taskRow } from './rows.ts';
import { isFinished, MAX_LENGTHS, type Outcome, type Task } from './task.ts';

/** These follow a claim, which the server gave, so they never arrive before their task. */
export const inExecution = z.object({
  taskId: uuid,
  executionId: uuid,
  note: text(MAX_LENGTHS.note).optional(),
});
type InExecution = Stamped<z.infer<typeof inExecution>>;

export const OPERATORS: Sender = {
  only: 'tablet',
  refusal: 'Only an operator can do this, on a tablet.',
};

export const MOVED_ON: Refusal = {
  reason: 'not_allowed',
  detail: 'The task had been released, taken over or ended by then.',
};

/**
 * The request's task, if its maker still holds it. The tablet is not compared: one that is enrolled
 * again has a new id, and sends under it what it saved before.
 */
export function heldTask(rows: RowSet, { body, stamp }: InExecution): Task | undefined {
  const task = rows.get(taskRow, body.taskId);
  if (!task?.execution || isFinished(task)) return undefined;
  const { id, operator } = task.execution;
  return id === body.executionId && operator.id === stamp.by.id ? task : undefined;
}

export function outcomeOf(kind: Outcome['kind'], { body, stamp }: InExecution): Outcome {
  return { kind, by: stamp.by.name, atMs: trustedTimeMs(stamp), note: body.note };
}
