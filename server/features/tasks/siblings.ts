import { and, eq, inArray, or } from 'drizzle-orm';
import type { TaskDetail } from '../../../shared/tasks/api.ts';
import { duplicatesOf } from '../../../shared/tasks/same-part.ts';
import { isFinished, type Task } from '../../../shared/tasks/task.ts';
import type { Db } from '../../platform/database.ts';
import { findingNames, findings } from '../findings/tables.ts';
import { openRepeats } from './repeats.ts';
import { isUnfinished, tasks } from './tables.ts';

type Siblings = Pick<TaskDetail, 'finding' | 'duplicates'>;

/**
 * Gives each of these tasks its finding and its duplicates. They are worked out on reading, since
 * two offline tablets each have their own id for a finding until the server joins them.
 * A part that is still being bought for a closed finding counts for the open one that repeats it.
 */
export async function readSiblings(
  db: Db,
  siteId: string,
  wanted: Task[],
): Promise<(task: Task) => Siblings> {
  const ownNames = wanted.map(({ finding }) => finding.id);
  const inSite = eq(findingNames.siteId, siteId);
  const findingIds = db
    .select({ id: findingNames.findingId })
    .from(findingNames)
    .where(and(inSite, inArray(findingNames.name, ownNames)));
  const repeats = await openRepeats(db, siteId);
  const related = await db
    .select({ task: tasks.task, id: findings.id, closedAtMs: findings.closedAtMs })
    .from(tasks)
    .leftJoin(findingNames, and(inSite, eq(findingNames.name, tasks.findingId)))
    .leftJoin(findings, and(eq(findings.siteId, siteId), eq(findings.id, findingNames.findingId)))
    .where(
      and(
        eq(tasks.siteId, siteId),
        or(
          inArray(tasks.findingId, ownNames),
          inArray(findingNames.findingId, findingIds),
          inArray(findingNames.findingId, [...new Set(repeats.values())]),
          isUnfinished,
        ),
      ),
    )
    .orderBy(tasks.firstSeq);

  const findingOf = new Map<string, Siblings['finding']>();
  const tasksOn = new Map<string, Task[]>();
  for (const { task, id: joinedId, closedAtMs } of related) {
    const ownId = joinedId ?? task.finding.id;
    const closed = closedAtMs !== null;
    const repeatId = closed && !isFinished(task) ? repeats.get(ownId) : undefined;
    const id = repeatId ?? ownId;
    findingOf.set(task.id, { id, closed: closed && !repeatId });
    tasksOn.set(id, [...(tasksOn.get(id) ?? []), task]);
  }

  return (task) => {
    const finding = findingOf.get(task.id) ?? { id: task.finding.id, closed: false };
    const duplicates = duplicatesOf(task, tasksOn.get(finding.id) ?? []).map(
      ({ id, sku, quantity, opened }) => ({ id, sku, quantity, opened }),
    );
    return { finding, duplicates };
  };
}
