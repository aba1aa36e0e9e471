import type { Mirror } from '../view/mirror.ts';
import type { RowView } from '../view/rebase.ts';
import { viewRows } from '../view/rows.ts';

export type TaskView = RowView<'task'>;

/** The newest first. */
export function viewTasks(mirror: Mirror): TaskView[] {
  return viewRows(mirror, 'task').sort((a, b) => b.opened.atMs - a.opened.atMs);
}
