import pLimit from 'p-limit';
import { Problem, type ProblemCode } from '../../shared/api/problems.ts';
import { isHeldBy } from '../../shared/tasks/task.ts';
import { type Fetch, Unreachable } from '../api/call.ts';
import { readPhotoBytes } from '../store/photos.ts';
import type { Store } from '../store/store.ts';
import type { Vault } from '../store/vault.ts';
import type { Mirror } from '../view/mirror.ts';
import { followTask, type Line, takeClaim } from './follow-task.ts';
import { awaitsAck, type Held, type Holding, type Trouble } from './holding.ts';
import { type TaskView, viewTasks } from './view-tasks.ts';

/** Refusals that say nothing about the command, which the next heartbeat gets past. */
const PASSING: ProblemCode[] = ['claim_lapsed', 'server_fault', 'no_room', 'too_many_attempts'];

export interface FollowerDeps {
  store: Store;
  vault: Vault<Holding>;
  mirror(): Mirror;
  newId(): string;
  fetch?: Fetch;
  onChange(held: Held): void;
}

/** The operator's last command has not been acknowledged yet (C7). */
export class AckOutstanding extends Error {}

export interface Follower {
  /** Reads the vault, which needs no signal. */
  load(): Promise<void>;
  /** Throws the server's Problem, Unreachable or AckOutstanding. */
  claim(taskId: string, operatorId: string): Promise<void>;
  /** Follows the tasks that the replica says this operator holds here, so sync first. */
  follow(operatorId: string | undefined): Promise<void>;
}

/** A tablet's claims and commands. Its calls run one after another. */
export function createFollower({
  store,
  vault,
  mirror,
  newId,
  fetch,
  onChange,
}: FollowerDeps): Follower {
  const holdings = new Map<string, Holding>();
  const troubles = new Map<string, Trouble>();
  const oneAtATime = pLimit(1);

  const publish = (): void =>
    onChange({ holdings: new Map(holdings), troubles: new Map(troubles) });

  /** Starts from the disk each time, since another tab may have been at work. */
  function queued(work: () => Promise<unknown>): Promise<void> {
    return oneAtATime(async () => {
      const stored = await vault.readAll();
      holdings.clear();
      for (const [taskId, holding] of stored) {
        if (holding) holdings.set(taskId, holding);
        else await vault.remove(taskId);
      }
      await work().finally(publish);
    });
  }

  async function forget(taskId: string): Promise<void> {
    holdings.delete(taskId);
    await vault.remove(taskId).catch(() => troubles.set(taskId, 'storage'));
  }

  function lineFor(taskId: string, operatorId: string): Line {
    const { link } = mirror();
    if (!link) throw new Problem('unknown_tablet');
    return {
      ...{ link, taskId, operatorId, fetch, newId },
      readPhoto: (sha256) => readPhotoBytes(store, sha256),
      async keep(holding) {
        // A copy that has stopped counting leaves the screen even if the disk refuses the news.
        if (!holding.copy?.acknowledged) holdings.delete(taskId);
        await vault.put(taskId, holding);
        holdings.set(taskId, holding);
        publish();
      },
    };
  }

  async function followOne(task: TaskView, operatorId: string): Promise<void> {
    try {
      const fault = await followTask(lineFor(task.id, operatorId), task, holdings.get(task.id));
      if (fault) troubles.set(task.id, 'verification');
      else troubles.delete(task.id);
    } catch (error) {
      if (error instanceof Unreachable) return;
      if (!(error instanceof Problem)) troubles.set(task.id, 'storage');
      else if (!PASSING.includes(error.code)) {
        if (error.code === 'operator_disabled') troubles.set(task.id, error.code);
        await forget(task.id);
      }
    }
  }

  async function follow(operatorId: string | undefined): Promise<void> {
    const { link } = mirror();
    const tabletId = link?.refused ? undefined : link?.deviceId;
    const here = viewTasks(mirror()).filter(
      (task) => !task.restored && isHeldBy(task, task.execution?.operator.id, tabletId),
    );
    for (const [taskId, { claim }] of holdings) {
      if (!here.some(({ execution }) => execution?.id === claim.execution_id)) await forget(taskId);
    }
    // Another operator's claim is left to lapse, or a shared tablet would hold it across shifts.
    for (const task of here) {
      if (operatorId && isHeldBy(task, operatorId, tabletId)) await followOne(task, operatorId);
    }
  }

  return {
    load: () => queued(async () => {}),
    follow: (operatorId) => queued(() => follow(operatorId)),
    claim: (taskId, operatorId) =>
      queued(async () => {
        if (awaitsAck({ holdings, troubles }, operatorId)) throw new AckOutstanding();
        await takeClaim(lineFor(taskId, operatorId));
        troubles.delete(taskId);
      }),
  };
}
