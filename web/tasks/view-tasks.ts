import type { Mirror } from '../view/mirror.ts';
import type { RowView } from '../view/rebase.ts';

export type TaskView = RowView<'task'>;

/** The newest first. */
export function viewTasks(mirror: Mirror): TaskView[] {
  return mirror
    .rebased()
    .list('task')
    .sort((a, b) => b.opened.atMs - a.opened.atMs);
}
