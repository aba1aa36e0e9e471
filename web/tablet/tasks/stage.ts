import type { TaskDetail } from '../../../shared/tasks/api.ts';
import { type Stage, stageOf } from '../../tasks/stage.ts';
import { type TaskView, viewTasks } from '../../tasks/view-tasks.ts';
import { useAuthor, useMirror, useRuntime, useSelected } from '../context.ts';
import { viewFindings } from '../findings/view.ts';
import { useSignal } from '../signal.ts';
import { findingNow } from './finding-now.ts';

export type StagedTask = TaskView & { stage: Stage; findingNow: TaskDetail['finding'] };

export function useTasks(): StagedTask[] {
  const mirror = useMirror();
  const held = useSignal(useRuntime().claims.held);
  const { operatorId } = useAuthor();
  return viewTasks(mirror).map((task) => ({
    ...task,
    stage: stageOf(task, held, operatorId, mirror.link),
    findingNow: findingNow(mirror, task),
  }));
}

/** By any of the finding's ids, since the server may have joined it to another, and with those that it has inherited. */
export function useTasksOn(findingId: string): StagedTask[] {
  const { named } = useSelected(viewFindings);
  const idNow = (id: string): string => named(id)?.id ?? id;
  return useTasks().filter((task) =>
    [idNow(task.finding.id), task.findingNow.id].includes(idNow(findingId)),
  );
}
