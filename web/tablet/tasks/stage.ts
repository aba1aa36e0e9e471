import { type Stage, stageOf } from '../../tasks/stage.ts';
import { type TaskView, viewTasks } from '../../tasks/view-tasks.ts';
import { useAuthor, useMirror, useRuntime, useSelected } from '../context.ts';
import { viewFindings } from '../findings/view.ts';
import { useSignal } from '../signal.ts';

export type StagedTask = TaskView & { stage: Stage };

export function useTasks(): StagedTask[] {
  const mirror = useMirror();
  const held = useSignal(useRuntime().claims.held);
  const { operatorId } = useAuthor();
  return viewTasks(mirror).map((task) => ({
    ...task,
    stage: stageOf(task, held, operatorId, mirror.link),
  }));
}

/** By any of the finding's ids, since the server may have joined it to another. */
export function useTasksOn(findingId: string): StagedTask[] {
  const { named } = useSelected(viewFindings);
  const idNow = (id: string): string => named(id)?.id ?? id;
  return useTasks().filter(({ finding }) => idNow(finding.id) === idNow(findingId));
}
