import { and, eq, gt, isNull, not } from 'drizzle-orm';
import { type Stamp, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { applyRequest, newTask } from '../../../shared/tasks/apply-request.ts';
import type { Task, TaskRef } from '../../../shared/tasks/task.ts';
import { TASK_KINDS, type TaskKind } from '../../../shared/tasks/wire.ts';
import { log } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { changedRows, type Feed } from '../../core/sync/feed.ts';
import type { Handler, Pending } from '../../core/sync/handler.ts';
import { readFinding } from '../findings/findings.ts';
import { activeCommand, withdraw } from './commands.ts';
import { tasks } from './tables.ts';
import { archiveFinishedTasks, readTask, saveTask } from './tasks.ts';

export async function openTask(write: SiteWrite, ref: TaskRef, stamp: Stamp): Promise<Task> {
  const { tx, site } = write;
  const { id, title } = (await readFinding(tx, site.id, ref.finding.id)) ?? ref.finding;
  // A task that a tablet gives back after a restore may already have been ordered (C10).
  const restoresSince = await tx.$count(
    log,
    and(
      eq(log.siteId, site.id),
      eq(log.type, 'site.restored'),
      isNull(log.outcome),
      gt(log.atMs, trustedTimeMs(stamp)),
    ),
  );
  const task = newTask({ ...ref, finding: { id, title } }, stamp);
  const data = { sku: ref.sku, quantity: ref.quantity, findingId: id, findingTitle: title };
  return saveTask(
    write,
    { ...task, restored: restoresSince > 0 || undefined },
    { type: 'task.opened', data },
  );
}

async function handle(write: SiteWrite, pending: Pending<TaskKind>): Promise<void> {
  const { request } = pending;
  const stamp = pending.stamp();
  if (request.kind === 'task.open') {
    pending.settle({ outcome: 'accepted' }, request.requestId);
    await openTask(write, { ...request.body, id: request.requestId }, stamp);
    return;
  }

  const { taskId } = request.body;
  const stored = (await readTask(write.tx, write.site.id, taskId))?.task;
  const command = await activeCommand(write, taskId);
  const hasCommand =
    request.kind !== 'task.check' ||
    (command?.id === request.body.commandId && command.acknowledgedAtMs !== null);
  const task = stored && hasCommand ? applyRequest(stored, request, stamp) : undefined;
  if (!task) {
    pending.reject('not_allowed', 'The task had been released, taken over or ended by then.');
    return;
  }
  pending.settle({ outcome: 'accepted' }, taskId);
  if (task.outcome?.kind === 'mismatch') await withdraw(write, command, 'mismatch');
  await saveTask(write, task, { type: `task.${task.outcome?.kind ?? 'proposed'}` });
}

const handleTaskRequests: Handler<TaskKind> = async (write, run) => {
  for (const pending of run) await handle(write, pending);
  await archiveFinishedTasks(write);
};

export const taskHandlers = Object.fromEntries(
  TASK_KINDS.map((kind) => [kind, handleTaskRequests]),
) as Record<TaskKind, Handler<TaskKind>>;

const taskFeed: Feed<'task'> = async (db, query) =>
  (await changedRows(db, tasks, query, not(tasks.archived))).map(({ id, seq, task, archived }) => ({
    type: 'task',
    key: id,
    seq,
    row: archived ? null : task,
  }));

export const taskFeeds = { task: taskFeed };
