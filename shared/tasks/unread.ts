import type { Outcome, Task, Unread } from './task.ts';

export function unreadBy({ unread }: Task, operatorId: string): Unread | undefined {
  return unread?.find((each) => each.operatorId === operatorId);
}

/**
 * The task with a new outcome, which is also kept for these operators until they read it (C12).
 * `outcome` alone would not do, since the next operator's work replaces it.
 */
export function withOutcome(task: Task, outcome: Outcome, tell: (string | undefined)[]): Task {
  const told = [...new Set(tell)].filter((id) => id !== undefined);
  const unread = [
    ...(task.unread ?? []).filter(({ operatorId }) => !told.includes(operatorId)),
    ...told.map((operatorId) => ({ ...outcome, operatorId, revision: task.revision + 1 })),
  ];
  return { ...task, outcome, unread: unread.length > 0 ? unread : undefined };
}

/** The task once an operator has read all that they were told up to that revision. */
export function readBy(task: Task, operatorId: string, revision = task.revision): Task {
  const unread = task.unread?.filter(
    (each) => each.operatorId !== operatorId || each.revision > revision,
  );
  return { ...task, unread: unread?.length ? unread : undefined };
}
