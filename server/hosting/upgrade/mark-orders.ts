import { and, eq, isNull } from 'drizzle-orm';
import { candidateIn } from '../../../shared/tasks/command.ts';
import type { Task } from '../../../shared/tasks/task.ts';
import { type CommandRow, commands, tasks } from '../../features/tasks/tables.ts';
import { isTask } from '../../features/tasks/tasks.ts';
import type { Db } from '../../platform/database.ts';

function marksOf({ outcome }: Task, last: CommandRow): Pick<Task, 'order' | 'mismatches'> {
  const { id, snapshot, authorisedAtMs, deliveredAtMs, withdrawnAtMs } = last;
  if (withdrawnAtMs === null) {
    const state = deliveredAtMs === null ? 'undelivered' : 'delivered';
    return { order: { state, sinceMs: deliveredAtMs ?? authorisedAtMs } };
  }
  if (outcome?.kind !== 'mismatch') return {};
  const { by, atMs, note } = outcome;
  const { key, title, sku } = candidateIn(snapshot.candidate);
  // The row does not name the request. The id only has to be unlike any other.
  return { mismatches: [{ requestId: id, by, atMs, note, part: { key, title, sku } }] };
}

/** In 0.1.0 a task's row did not say that it had an order, and a mismatch was only its last outcome. */
export async function markOrders(db: Db): Promise<void> {
  const unfinished = await db.select().from(tasks).where(isNull(tasks.finishedAtMs));
  for (const { siteId, task } of unfinished) {
    const issued = await db
      .select()
      .from(commands)
      .where(and(eq(commands.siteId, siteId), eq(commands.taskId, task.id)));
    const last = issued.find(({ snapshot }) => snapshot.authorization_version === issued.length);
    if (!last) continue;
    await db
      .update(tasks)
      .set({ task: { ...task, ...marksOf(task, last) } })
      .where(isTask(siteId, task.id));
  }
}
