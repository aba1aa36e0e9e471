import { Problem } from '../../../shared/api/problems.ts';
import type { Decision } from '../../../shared/tasks/api.ts';
import {
  isFinished,
  KEEP_WAITING_MS,
  type Task,
  unseenMismatches,
} from '../../../shared/tasks/task.ts';
import { withOutcome } from '../../../shared/tasks/unread.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { activeCommand, authorise, withdraw } from './commands.ts';
import { tasks } from './tables.ts';
import { saveTask } from './tasks.ts';

function onlyIf(possible: unknown): asserts possible {
  if (!possible) throw new Problem('task_moved_on');
}

/** A decision names the revision that was shown, so its maker has seen each of these (C11). */
async function seeMismatches(write: SiteWrite, task: Task): Promise<Task> {
  if (unseenMismatches(task).length === 0) return task;
  const seen = { by: write.actor.name, atMs: write.nowMs };
  const mismatches = task.mismatches?.map((each) => ({ seen, ...each }));
  return saveTask(write, { ...task, mismatches }, { type: 'task.mismatch_seen' });
}

/** Of two supervisors who saw the same revision, only the first decides. */
export async function decide(
  write: SiteWrite,
  taskId: string,
  revision: number,
  decision: Decision,
): Promise<void> {
  const { task: shown } = found(await write.find(tasks, { id: taskId }));
  if (shown.revision !== revision) throw new Problem('stale');
  const task = await seeMismatches(write, shown);
  if (decision.kind === 'see') return;
  onlyIf(!isFinished(task));
  const command = await activeCommand(write, taskId);
  const waiting = task.status === 'WAITING_CONFIRMATION';

  async function stop(
    kind: 'sent_back' | 'cancelled' | 'released',
    note: string | undefined,
    change: Partial<Task>,
  ): Promise<Task> {
    await withdraw(write, taskId, kind);
    const outcome = { kind, by: write.actor.name, atMs: write.nowMs, note };
    const askerId = kind === 'cancelled' && task.opened.tablet ? task.opened.by.id : undefined;
    const told = withOutcome(task, outcome, [task.execution?.operator.id, askerId]);
    const stopped = { ...told, ...change, order: undefined, restored: undefined };
    return saveTask(write, stopped, { type: `task.${kind}`, data: { note } });
  }

  switch (decision.kind) {
    case 'authorise':
      if (task.restored) throw new Problem('task_restored');
      onlyIf(waiting && !command);
      await authorise(write, task, decision.candidateKey, decision.quantity);
      return;
    case 'send_back':
      onlyIf(waiting);
      if (command?.sha256) throw new Problem('task_delivered');
      await stop('sent_back', decision.note, { status: 'CLAIMED', turn: task.turn + 1 });
      return;
    case 'cancel':
      await stop('cancelled', decision.note, { status: 'CANCELLED' });
      return;
    case 'release': {
      const again = decision.reauthorise ? command?.snapshot : undefined;
      onlyIf(decision.reauthorise ? again : task.execution);
      const open = await stop('released', decision.note, { status: 'OPEN', execution: undefined });
      if (again) await authorise(write, open, again.candidate.candidate_key, again.quantity);
      return;
    }
    case 'keep_waiting': {
      onlyIf(task.order?.state === 'delivered');
      const untilMs = write.nowMs + KEEP_WAITING_MS;
      const order = { ...task.order, waitUntilMs: untilMs };
      await saveTask(write, { ...task, order }, { type: 'task.kept_waiting', data: { untilMs } });
      return;
    }
    case 'carry_on':
      onlyIf(task.restored);
      await saveTask(write, { ...task, restored: undefined }, { type: 'task.carried_on' });
  }
}
