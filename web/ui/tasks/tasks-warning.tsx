import type { ReactNode } from 'react';
import { authorName } from '../../../shared/sync/stamp.ts';
import type { Task } from '../../../shared/tasks/task.ts';
import { Notice } from '../notice.tsx';
import { useWords } from '../words.ts';

export type Asking = Pick<Task, 'id' | 'sku' | 'quantity' | 'opened'>;

/** A warning about some tasks, each with who asked for it. With no tasks it takes no room. */
export function TasksWarning({
  about,
  tasks,
  link = (_, text) => text,
}: {
  about: 'askedAlready' | 'duplicate' | 'heldOrders' | 'liveOrders';
  tasks: Asking[];
  link?(task: Asking, text: string): ReactNode;
}): ReactNode {
  const t = useWords();
  if (tasks.length === 0) return null;
  return (
    <Notice tone="warn">
      <strong>{t(`tasks.warning.${about}`)}</strong>
      {tasks.map((task) => {
        const { id, sku, quantity, opened } = task;
        const text = t('tasks.askedBy', { sku, quantity, by: authorName(opened) });
        return <p key={id}>{link(task, text)}</p>;
      })}
    </Notice>
  );
}
