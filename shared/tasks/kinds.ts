import * as z from 'zod';
import { findingNamed, findingReads } from '../findings/rows.ts';
import { defineKind, type Refusal, type Stamped } from '../sync/kind.ts';
import type { RowSet } from '../sync/row-set.ts';
import { trustedTimeMs } from '../sync/stamp.ts';
import { text, uuid } from '../text.ts';
import {
  activeCommandRow,
  LAST_RESTORE,
  putTask,
  restoreRow,
  taskRow,
  withdrawCommand,
} from './rows.ts';
import {
  candidateSchema,
  isHeldBy,
  MAX_CANDIDATES,
  MAX_LENGTHS,
  type Outcome,
  type Task,
  taskRefSchema,
} from './task.ts';

/** These follow a claim, which the server gave, so they never arrive before their task. */
const inExecution = z.object({
  taskId: uuid,
  executionId: uuid,
  note: text(MAX_LENGTHS.note).optional(),
});
type InExecution = Stamped<z.infer<typeof inExecution>>;

const MOVED_ON: Refusal = {
  reason: 'not_allowed',
  detail: 'The task had been released, taken over or ended by then.',
};

/** The request's task, if its maker still holds it. */
function heldTask(rows: RowSet, { body, stamp }: InExecution): Task | undefined {
  const task = rows.get(taskRow, body.taskId);
  const held = task && isHeldBy(task, stamp.by.id, stamp.tablet?.id);
  return held && task.execution?.id === body.executionId ? task : undefined;
}

function putOutcome(
  rows: RowSet,
  task: Task,
  kind: 'no_part' | 'matches' | 'mismatch',
  { body, stamp }: InExecution,
): void {
  const outcome: Outcome = { kind, by: stamp.by.name, atMs: trustedTimeMs(stamp), note: body.note };
  putTask(rows, { ...task, outcome }, { type: `task.${kind}` });
}

export const taskKinds = {
  /** The request's id becomes the task's. */
  'task.open': defineKind({
    body: taskRefSchema.omit({ id: true }),
    since: 1,
    summary: ({ finding, sku }) => [finding.title, sku],
    reads: ({ body, stamp }) => [
      [taskRow, stamp.requestId],
      [restoreRow, LAST_RESTORE],
      ...findingReads([body.finding.id]),
    ],
    apply(rows, { body: { finding: named, sku, quantity }, stamp }) {
      const id = stamp.requestId;
      if (rows.get(taskRow, id)) return id;

      const { id: findingId, title } = findingNamed(rows, named.id) ?? named;
      // A task that a tablet gives back after a restore may already have been ordered (C10).
      const restored = (rows.get(restoreRow, LAST_RESTORE) ?? -Infinity) > trustedTimeMs(stamp);
      const task: Task = {
        ...{ id, finding: { id: findingId, title }, sku, quantity, opened: stamp },
        ...{ status: 'OPEN', revision: 0, turn: 0, candidates: [] },
        restored: restored || undefined,
      };
      const data = { sku, quantity, findingId, findingTitle: title };
      putTask(rows, task, { type: 'task.opened', data });
      return id;
    },
  }),

  /** With no candidates, this ends the task as "no part found" (C8). */
  'task.propose': defineKind({
    body: inExecution.extend({
      turn: z.int().min(0),
      candidates: z
        .array(candidateSchema)
        .max(MAX_CANDIDATES)
        .refine((all) => new Set(all.map(({ key }) => key)).size === all.length, 'repeat a key'),
    }),
    since: 1,
    summary: ({ note }) => [note],
    reads: ({ body }) => [[taskRow, body.taskId]],
    apply(rows, request) {
      const { turn, candidates } = request.body;
      const held = heldTask(rows, request);
      if (held?.status !== 'CLAIMED' || held.turn !== turn) return MOVED_ON;

      const task = { ...held, candidates, outcome: undefined };
      if (candidates.length > 0)
        putTask(rows, { ...task, status: 'WAITING_CONFIRMATION' }, { type: 'task.proposed' });
      else putOutcome(rows, { ...task, status: 'NO_PART_FOUND' }, 'no_part', request);
      return task.id;
    },
  }),

  /** The order check: whether the real part is the one that the command names. */
  'task.check': defineKind({
    body: inExecution.extend({ commandId: uuid, matches: z.boolean() }),
    since: 1,
    summary: ({ note }) => [note],
    reads: ({ body }) => [
      [taskRow, body.taskId],
      [activeCommandRow, body.taskId],
    ],
    apply(rows, request) {
      const { taskId, commandId, matches } = request.body;
      const task = heldTask(rows, request);
      const command = rows.get(activeCommandRow, taskId);
      // No replica holds commands, so a tablet leaves this check to the server.
      const hasCommand = rows.partial || (command?.id === commandId && command.acknowledged);
      if (task?.status !== 'WAITING_CONFIRMATION' || !hasCommand) return MOVED_ON;

      if (matches) {
        putOutcome(rows, { ...task, status: 'CHECKED', restored: undefined }, 'matches', request);
      } else {
        withdrawCommand(rows, taskId, 'mismatch');
        putOutcome(rows, { ...task, status: 'OPEN', execution: undefined }, 'mismatch', request);
      }
      return taskId;
    },
  }),
};
