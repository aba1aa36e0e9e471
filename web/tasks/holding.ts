import type { Claim } from '../../shared/tasks/claim-api.ts';
import type { Command } from '../../shared/tasks/command.ts';
import type { Task } from '../../shared/tasks/task.ts';

/** A verified command. `acknowledged` is set by the server's answer to an ACK and nothing else (C7). */
export interface Copy {
  command: Command;
  ackKey: string;
  acknowledged: boolean;
}

/** All that the vault keeps for one task. */
export interface Holding {
  operatorId: string;
  claim: Claim;
  copy?: Copy;
}

/** Why a held task is not going on, where its row does not say (C9). */
export type Trouble = 'verification' | 'storage' | 'operator_disabled';

/** By task. */
export interface Held {
  holdings: ReadonlyMap<string, Holding>;
  troubles: ReadonlyMap<string, Trouble>;
}

export const NOTHING_HELD: Held = { holdings: new Map(), troubles: new Map() };

/** The command to check the part against. The task's row can end it before the next pull does. */
export function authorisedCommand({ holdings }: Held, task: Task): Command | undefined {
  const copy = holdings.get(task.id)?.copy;
  const stands = task.status === 'WAITING_CONFIRMATION' && !task.restored;
  const isCurrent = copy?.command.execution_id === task.execution?.id;
  return stands && isCurrent && copy?.acknowledged ? copy.command : undefined;
}

export function awaitsAck({ holdings }: Held, operatorId: string): boolean {
  return [...holdings.values()].some(
    (holding) => holding.operatorId === operatorId && holding.copy?.acknowledged === false,
  );
}
