import { and, eq, isNull, type SQL } from 'drizzle-orm';
import type { TaskEvent } from '../../../shared/tasks/events.ts';
import { putTask, taskRow } from '../../../shared/tasks/rows.ts';
import type { Task } from '../../../shared/tasks/task.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { changeRows } from '../../core/sync/row-batch.ts';
import type { Db } from '../../platform/database.ts';
import { taskStores } from './store.ts';
import { type TaskRow, tasks } from './tables.ts';

export function isTask(siteId: string, taskId: string): SQL | undefined {
  return and(eq(tasks.siteId, siteId), eq(tasks.id, taskId));
}

export async function readTask(db: Db, siteId: string, id: string): Promise<TaskRow | undefined> {
  const [row] = await db.select().from(tasks).where(isTask(siteId, id));
  return row;
}

export function saveTask(write: SiteWrite, task: Task, event: TaskEvent): Promise<Task> {
  return changeRows(write, taskStores, [[taskRow, task.id]], (rows) => putTask(rows, task, event));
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
