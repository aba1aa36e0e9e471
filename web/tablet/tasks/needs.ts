import type { Need } from '../../../shared/inbox/need.ts';
import { operatorTaskNeed } from '../../../shared/inbox/rule.ts';
import { unreadBy } from '../../../shared/tasks/unread.ts';
import { useWords } from '../../ui/words.ts';
import { useAuthor } from '../context.ts';
import { type StagedTask, useTasks } from './stage.ts';

/** A line for the home screen. */
export interface TaskNeed extends Need {
  href: string;
  /** What is wanted. */
  title: string;
  /** What has happened, or what to do. */
  text: string;
  /** The reason that was given. */
  note?: string;
}

/** What tasks need of the operator who is signed in, in words. `worstFirst` orders them. */
export function useTaskNeeds(): TaskNeed[] {
  const t = useWords();
  const { operatorId } = useAuthor();

  function wordsFor(task: StagedTask): Pick<TaskNeed, 'text' | 'note'> {
    const unread = unreadBy(task, operatorId);
    if (unread) return { text: t(`tasks.outcome.${unread.kind}`, unread), note: unread.note };
    const { stage } = task;
    return {
      text: t(`tasks.news.${stage === 'ordered' || stage === 'stopped' ? stage : 'authorised'}`),
    };
  }

  return useTasks().flatMap((task) => {
    const { id, sku, quantity } = task;
    const need = operatorTaskNeed(task, operatorId);
    const title = t('tasks.wanted', { sku, quantity });
    return need ? { ...need, ...wordsFor(task), title, href: `/tasks/${id}` } : [];
  });
}
