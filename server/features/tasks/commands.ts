import { and, eq } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import {
  type CommandStatus,
  snapshotOf,
  taskContentSha256,
} from '../../../shared/tasks/command.ts';
import { commandRow, withdrawCommand } from '../../../shared/tasks/rows.ts';
import type { Outcome, Task } from '../../../shared/tasks/task.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { changeRows } from '../../core/sync/row-batch.ts';
import { taskStores } from './store.ts';
import { type CommandRow, commands, isActive } from './tables.ts';
import { saveTask } from './tasks.ts';

export function statusOf({ deliveredAtMs, acknowledgedAtMs }: CommandRow): CommandStatus {
  if (acknowledgedAtMs !== null) return 'ACKNOWLEDGED';
  return deliveredAtMs === null ? 'PENDING_DELIVERY' : 'DELIVERED';
}

export async function activeCommand(
  { tx, site }: SiteWrite,
  taskId: string,
): Promise<CommandRow | undefined> {
  const [command] = await tx
    .select()
    .from(commands)
    .where(and(eq(commands.siteId, site.id), eq(commands.taskId, taskId), isActive));
  return command;
}

export function withdraw(write: SiteWrite, taskId: string, reason: Outcome['kind']): Promise<void> {
  return changeRows(write, taskStores, [[commandRow, taskId]], (rows) =>
    withdrawCommand(rows, taskId, reason),
  );
}

/** Makes the command from the server's own copy of the candidate, never from what a caller sent (C3). */
export async function authorise(
  write: SiteWrite,
  task: Task,
  candidateKey: string,
  quantity: number,
): Promise<void> {
  const { tx, site, actor, nowMs } = write;
  const index = task.candidates.findIndex(({ key }) => key === candidateKey);
  const candidate = task.candidates[index];
  if (!candidate) throw new Problem('invalid', 'candidateKey: is not one of the candidates');

  const id = write.newId();
  const earlier = and(eq(commands.siteId, site.id), eq(commands.taskId, task.id));
  const version = (await tx.$count(commands, earlier)) + 1;
  const { title, sku, price } = candidate;
  const data = {
    ...{ taskId: task.id, commandId: id, version, title, sku, quantity, price },
    findingId: task.finding.id,
    findingTitle: task.finding.title,
  };
  const order = { state: 'undelivered', sinceMs: nowMs } as const;
  await saveTask(write, { ...task, order }, { type: 'task.authorised', data });
  await write.insert(commands, {
    id,
    taskId: task.id,
    executionId: task.execution?.id,
    authorisedBy: actor.name,
    authorisedAtMs: nowMs,
    snapshot: {
      id,
      schema_version: 1,
      type: 'CREATE_PENDING_ORDER',
      authorization_version: version,
      task_id: task.id,
      task_content_sha256: await taskContentSha256(task),
      original_sku: task.sku,
      quantity,
      candidate: await snapshotOf(candidate, index + 1),
    },
  });
}
