import { Problem } from '../../../shared/api/problems.ts';
import type { Acknowledgement } from '../../../shared/tasks/claim-api.ts';
import { type Command, type Fault, fingerprint } from '../../../shared/tasks/command.ts';
import type { Task } from '../../../shared/tasks/task.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { claimedTask, type Proof } from './claims.ts';
import { activeCommand, statusOf } from './commands.ts';
import { ackKeys, type CommandRow, commands } from './tables.ts';
import { saveTask } from './tasks.ts';

/** The checks that a pull and an ACK share (C2). */
async function commandFor(
  write: SiteWrite,
  proof: Proof,
): Promise<{ task: Task; command?: CommandRow }> {
  const task = await claimedTask(write, proof);
  if (task.restored) throw new Problem('task_restored');
  if (task.status !== 'WAITING_CONFIRMATION') throw new Problem('task_moved_on');
  return { task, command: await activeCommand(write, task.id) };
}

/** The first delivery fixes the hash and is logged. Later ones only count and date themselves (C4). */
export async function deliver(write: SiteWrite, proof: Proof): Promise<Command | undefined> {
  const { nowMs } = write;
  const { task, command } = await commandFor(write, proof);
  if (!command) return undefined;

  const content = { ...command.snapshot, execution_id: proof.executionId };
  const sha256 = command.sha256 ?? (await fingerprint(content));
  if (command.sha256 === null) {
    const data = { commandId: command.id, commandSha256: sha256 };
    const order = { state: 'delivered', sinceMs: nowMs } as const;
    await saveTask(write, { ...task, order }, { type: 'ORDER_AUTHORIZATION_DELIVERED', data });
  }
  const change = {
    sha256,
    deliveries: command.deliveries + 1,
    deliveredAtMs: command.deliveredAtMs ?? nowMs,
    lastDeliveredAtMs: nowMs,
  };
  await write.update(commands, command, change);
  const status = statusOf({ ...command, ...change });
  return { ...content, command_sha256: sha256, authorization_status: status };
}

/** A known key earns nothing: the command may have been withdrawn since it was first used (C6). */
export async function acknowledge(
  write: SiteWrite,
  proof: Proof,
  { commandId, sha256, key }: { commandId: string; sha256: string; key: string },
): Promise<Acknowledgement> {
  const { tx, site, nowMs, append } = write;
  const { command } = await commandFor(write, proof);
  if (command?.id !== commandId || command.sha256 !== sha256) throw new Problem('wrong_command');

  const used = await write.find(ackKeys, { key });
  if (used && used.commandId !== commandId) throw new Problem('key_reused');
  if (!used) await tx.insert(ackKeys).values({ siteId: site.id, key, commandId });

  const acknowledgedAtMs = command.acknowledgedAtMs ?? nowMs;
  if (command.acknowledgedAtMs === null) {
    const data = { commandId, commandSha256: sha256 };
    append({ type: 'ORDER_AUTHORIZATION_ACKNOWLEDGED', subject: proof.taskId, data });
  } else if (command.fault !== null) {
    append({ type: 'task.verification_passed', subject: proof.taskId, data: { commandId } });
  }
  await write.update(commands, command, { acknowledgedAtMs, fault: null });
  return {
    command_id: commandId,
    command_sha256: sha256,
    authorization_status: 'ACKNOWLEDGED',
    acknowledged_at_ms: acknowledgedAtMs,
  };
}

/** Tells the supervisor why a delivered command is not being acknowledged (C9). */
export async function noteFault(write: SiteWrite, taskId: string, fault: Fault): Promise<void> {
  const command = await activeCommand(write, taskId);
  if (!command?.sha256 || command.fault !== null) return;
  const data = { commandId: command.id, fault };
  write.append({ type: 'task.verification_failed', subject: taskId, data });
  await write.update(commands, command, { fault });
}
