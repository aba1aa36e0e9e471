import { and, eq, isNull, lt, not, type SQL } from 'drizzle-orm';
import type { TypedEvent } from '../../../shared/events/catalogue.ts';
import { isFinished, type Task } from '../../../shared/tasks/task.ts';
import { DAY_MS } from '../../../shared/time.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { type TaskRow, tasks } from './tables.ts';

/** Long enough for an operator who was off shift to see why their task ended. */
const KEPT_ON_TABLETS_MS = 7 * DAY_MS;

export function isTask(siteId: string, taskId: string): SQL | undefined {
  return and(eq(tasks.siteId, siteId), eq(tasks.id, taskId));
}

export async function readTask(db: Db, siteId: string, id: string): Promise<TaskRow | undefined> {
  const [row] = await db.select().from(tasks).where(isTask(siteId, id));
  return row;
}

/** Logs a change to a task, and stores the task as its next revision. */
export async function saveTask(
  { nowMs, append, save }: SiteWrite,
  changed: Task,
  event: TypedEvent,
): Promise<Task> {
  const task = { ...changed, revision: changed.revision + 1 };
  append({ ...event, subject: task.id });
  const finishedAtMs = isFinished(task) ? nowMs : null;
  await save(tasks, [{ id: task.id, task, findingId: task.finding.id, finishedAtMs }]);
  return task;
}

/** Takes tasks that finished a while ago out of the tablets' working set (S11). */
export async function archiveFinishedTasks({
  tx,
  site,
  nowMs,
  append,
  update,
}: SiteWrite): Promise<void> {
  const isOld = lt(tasks.finishedAtMs, nowMs - KEPT_ON_TABLETS_MS);
  const old = await tx
    .select({ id: tasks.id })
    .from(tasks)
    .where(and(eq(tasks.siteId, site.id), not(tasks.archived), isOld))
    .orderBy(tasks.seq);
  for (const { id } of old) {
    append({ type: 'task.archived', subject: id });
    await update(tasks, { id }, { archived: true });
  }
}

/** Any of them may have been ordered or cancelled since the backup, and no tablet can say so (C10). */
export async function flagUnfinishedTasks(write: SiteWrite): Promise<void> {
  const unfinished = await write.tx
    .select({ task: tasks.task })
    .from(tasks)
    .where(and(eq(tasks.siteId, write.site.id), isNull(tasks.finishedAtMs)))
    .orderBy(tasks.seq);
  for (const { task } of unfinished) {
    await saveTask(write, { ...task, restored: true }, { type: 'task.flagged' });
  }
}
