import { Problem } from '../../../shared/api/problems.ts';
import { isDisabledOn } from '../../../shared/operators/api.ts';
import { hasEnded } from '../../../shared/operators/end-date.ts';
import type { Claim } from '../../../shared/tasks/claim-api.ts';
import { isFinished, isHeldBy, LEASE_MS, type Task } from '../../../shared/tasks/task.ts';
import { readBy, withOutcome } from '../../../shared/tasks/unread.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { newToken, sha256Sync } from '../../platform/secrets.ts';
import { devices } from '../devices/tables.ts';
import { operators } from '../operators/tables.ts';
import { activeCommand } from './commands.ts';
import { commands, type TaskRow, tasks } from './tables.ts';
import { isTask, saveTask } from './tasks.ts';

type Execution = NonNullable<Task['execution']>;

/** What a tablet shows to prove its claim. The tablet itself is the write's actor. */
export interface Proof {
  taskId: string;
  executionId: string;
  generation: number;
  token: string;
}

export function hasLapsed({ heardAtMs }: TaskRow, nowMs: number): boolean {
  return nowMs >= heardAtMs + LEASE_MS;
}

async function isRevoked({ find }: SiteWrite, tabletId: string): Promise<boolean> {
  const device = await find(devices, { id: tabletId });
  return device !== undefined && device.revokedAtMs !== null;
}

async function operatorAtWork(
  { find, actor, site, nowMs }: SiteWrite,
  id: string,
): Promise<Execution['operator']> {
  const operator = await find(operators, { id });
  if (
    !operator ||
    isDisabledOn(operator, actor.id) ||
    hasEnded(operator, nowMs, site.settings.timeZone)
  )
    throw new Problem('operator_disabled');
  return { id, name: operator.name };
}

async function unfinishedTask(write: SiteWrite, taskId: string): Promise<TaskRow> {
  // Again under the lock, since a revocation may have committed after the token was checked.
  if (await isRevoked(write, write.actor.id)) throw new Problem('unknown_tablet');
  const row = found(await write.find(tasks, { id: taskId }));
  if (row.task.status === 'CANCELLED') throw new Problem('task_cancelled');
  if (isFinished(row.task)) throw new Problem('task_moved_on');
  return row;
}

/** When the holder's lease stops keeping another operator on this tablet from the task, if it still does. */
export function heldUntilMs(
  row: TaskRow,
  tabletId: string,
  holderRevoked: boolean,
  nowMs: number,
): number | undefined {
  const { execution, order } = row.task;
  if (!execution || holderRevoked || hasLapsed(row, nowMs)) return undefined;
  // The holder's own tablet is asking for someone else, so it will pull no order for the holder.
  const handedOver = order?.state === 'undelivered' && execution.tablet.id === tabletId;
  return handedOver ? undefined : row.heardAtMs + LEASE_MS;
}

/** Candidates that await a decision, and an order that awaits delivery, pass to the new holder (C10). */
async function startExecution(
  write: SiteWrite,
  row: TaskRow,
  operator: Execution['operator'],
): Promise<Execution> {
  const { actor, nowMs } = write;
  if (row.task.restored) throw new Problem('task_restored');
  let task = readBy(row.task, operator.id);
  const command = await activeCommand(write, task.id);
  const holder = task.execution;

  if (holder) {
    // Its tablet may be acting on it with no signal, however long ago the lease lapsed.
    if (command?.sha256) throw new Problem('task_delivered');
    const revoked = await isRevoked(write, holder.tablet.id);
    if (heldUntilMs(row, actor.id, revoked, nowMs)) throw new Problem('task_held');
    const outcome = { kind: 'taken_over', by: operator.name, atMs: nowMs } as const;
    task = withOutcome(
      task,
      outcome,
      holder.operator.id === operator.id ? [] : [holder.operator.id],
    );
  } else if (command) {
    task = { ...task, status: 'WAITING_CONFIRMATION', outcome: undefined };
  } else {
    task = { ...task, status: 'CLAIMED' };
  }
  const execution = { id: write.newId(), operator, tablet: { id: actor.id, name: actor.name } };
  const executionId = execution.id;
  const event = { type: 'task.claimed', data: { executionId, operator } } as const;
  await saveTask(write, { ...task, execution }, event);
  if (command) await write.update(commands, command, { executionId });
  return execution;
}

/** Every claim, a resumed one too, has a new generation and token, which end the last (C1, C10). */
export async function claim(
  write: SiteWrite,
  taskId: string,
  operatorId: string,
  resumedId?: string,
): Promise<Claim> {
  const { tx, site, actor, nowMs, append } = write;
  const row = await unfinishedTask(write, taskId);
  const operator = await operatorAtWork(write, operatorId);
  const own = isHeldBy(row.task, operatorId, actor.id) ? row.task.execution : undefined;
  if (resumedId && resumedId !== own?.id) throw new Problem('task_held');

  const generation = row.claimGeneration + 1;
  const execution = own ?? (await startExecution(write, row, operator));
  if (own)
    append({ type: 'task.resumed', subject: taskId, data: { executionId: own.id, generation } });
  const token = newToken();
  await tx
    .update(tasks)
    .set({ claimGeneration: generation, claimTokenSha256: sha256Sync(token), heardAtMs: nowMs })
    .where(isTask(site.id, taskId));
  return {
    execution_id: execution.id,
    claim_generation: generation,
    claim_token: token,
    lease_expires_at_ms: nowMs + LEASE_MS,
  };
}

/** The task, if this is its live claim. */
export async function claimedTask(write: SiteWrite, proof: Proof): Promise<Task> {
  const row = await unfinishedTask(write, proof.taskId);
  const { execution } = row.task;
  if (execution?.id !== proof.executionId || execution.tablet.id !== write.actor.id) {
    throw new Problem('task_held');
  }
  await operatorAtWork(write, execution.operator.id);
  const isLatest =
    row.claimGeneration === proof.generation && row.claimTokenSha256 === sha256Sync(proof.token);
  if (!isLatest || hasLapsed(row, write.nowMs)) throw new Problem('claim_lapsed');
  return row.task;
}

/** Gives the time at which the lease now ends. */
export async function renew(write: SiteWrite, proof: Proof): Promise<number> {
  const { tx, site, nowMs } = write;
  await claimedTask(write, proof);
  await tx.update(tasks).set({ heardAtMs: nowMs }).where(isTask(site.id, proof.taskId));
  return nowMs + LEASE_MS;
}
