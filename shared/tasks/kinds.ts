import * as z from 'zod';
import { findingNamed, findingReads } from '../findings/rows.ts';
import { madeBy, raiseNotice } from '../notices/notice.ts';
import { defineKind } from '../sync/kind.ts';
import { trustedTimeMs } from '../sync/stamp.ts';
import { uuid } from '../text.ts';
import { heldTask, inExecution, MOVED_ON, OPERATORS, outcomeOf } from './execution.ts';
import { orderCheckKind } from './order-check.ts';
import { LAST_RESTORE, putTask, restoreRow, taskRow } from './rows.ts';
import { candidateSchema, MAX_CANDIDATES, type Task, taskRefSchema } from './task.ts';
import { readBy, unreadBy } from './unread.ts';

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
    sender: OPERATORS,
    summary: ({ note }) => [note],
    reads: ({ body }) => [[taskRow, body.taskId]],
    apply(rows, request) {
      const { turn, candidates } = request.body;
      const held = heldTask(rows, request);
      if (held?.status !== 'CLAIMED' || held.turn !== turn) return MOVED_ON;

      const task = { ...readBy(held, request.stamp.by.id), candidates, outcome: undefined };
      if (candidates.length > 0) {
        putTask(rows, { ...task, status: 'WAITING_CONFIRMATION' }, { type: 'task.proposed' });
        return task.id;
      }
      const outcome = outcomeOf('no_part', request);
      putTask(rows, { ...task, status: 'NO_PART_FOUND', outcome }, { type: 'task.no_part' });
      raiseNotice(rows, {
        ...madeBy(request.stamp),
        ...{ kind: 'no_part', subject: task.id, text: outcome.note },
        ...{ title: `${task.quantity} × ${task.sku}`, place: task.finding.title },
      });
      return task.id;
    },
  }),

  'task.check': orderCheckKind,

  /** The operator has read what they were told of the task, up to that revision (C12). */
  'task.read': defineKind({
    body: z.object({ taskId: uuid, revision: z.int() }),
    since: 2,
    sender: OPERATORS,
    reads: ({ body }) => [[taskRow, body.taskId]],
    apply(rows, { body: { taskId, revision }, stamp: { by } }) {
      const task = rows.get(taskRow, taskId);
      // Not a new revision, or reading would refuse the decision that a supervisor is typing.
      if (task && unreadBy(task, by.id)) rows.put(taskRow, taskId, readBy(task, by.id, revision));
      return taskId;
    },
  }),
};
