import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { listTasks, type TaskDetail } from '../../../shared/tasks/api.ts';
import { isFinished } from '../../../shared/tasks/task.ts';
import { Notice } from '../../ui/notice.tsx';
import { type Asking, TasksWarning } from '../../ui/tasks/tasks-warning.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { Failure } from '../shell/loaded.tsx';

const MAX_LISTED = 500;

function taskLink({ id }: Asking, text: string): ReactNode {
  return <Link href={`/tasks/${id}`}>{text}</Link>;
}

/** Reasons to think that this task's part may not be needed. */
export function NeedlessOrderWarnings({ detail }: { detail: TaskDetail }): ReactNode {
  const t = useWords();
  const { task, finding, duplicates } = detail;
  return (
    <>
      <TasksWarning about="duplicate" tasks={duplicates} link={taskLink} />
      {finding.closed && !isFinished(task) && (
        <Notice tone="warn">{t('orders.findingClosed')}</Notice>
      )}
    </>
  );
}

/** For a dialog that closes findings, which cancels none of their tasks. */
export function LiveOrdersWarning({ findingIds }: { findingIds: string[] }): ReactNode {
  const findingId = findingIds.length === 1 ? findingIds[0] : undefined;
  const query = { show: 'unfinished', findingId, limit: MAX_LISTED } as const;
  const { data, error } = useApi(listTasks, { query });
  const live = (data?.items ?? []).filter(({ finding }) => findingIds.includes(finding.id));
  return (
    <>
      <Failure error={error} />
      <TasksWarning about="liveOrders" tasks={live.map(({ task }) => task)} link={taskLink} />
    </>
  );
}
