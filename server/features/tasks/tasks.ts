import { and, eq, isNull, lt, not, type SQL } from 'drizzle-orm';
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
  { tx, site, nowMs, append }: SiteWrite,
  changed: Task,
  type: string,
  data: object = {},
): Promise<Task> {
  const task = { ...changed, revision: changed.revision + 1 };
  const seq = append({ type, subject: task.id, data });
  const set = { seq, task, finishedAtMs: isFinished(task) ? nowMs : null };
  await tx
    .insert(tasks)
    .values({ siteId: site.id, id: task.id, firstSeq: seq, findingId: task.finding.id, ...set })
    .onConflictDoUpdate({ target: [tasks.siteId, tasks.id], set });
  return task;
}

/** Takes tasks that finished a while ago out of the tablets' working set (S11). */
export async function archiveFinishedTasks({ tx, site, nowMs, append }: SiteWrite): Promise<void> {
  const isOld = lt(tasks.finishedAtMs, nowMs - KEPT_ON_TABLETS_MS);
  const old = await tx
    .select({ id: tasks.id })
    .from(tasks)
    .where(and(eq(tasks.siteId, site.id), not(tasks.archived), isOld))
    .orderBy(tasks.seq);
  for (const { id } of old) {
    const seq = append({ type: 'task.archived', subject: id });
    await tx.update(tasks).set({ seq, archived: true }).where(isTask(site.id, id));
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
    await saveTask(write, { ...task, restored: true }, 'task.flagged');
  }
}
