import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Unread } from '../../../shared/tasks/task.ts';
import { Button } from '../../ui/button.tsx';
import { OutcomeNotice } from '../../ui/tasks/outcome-notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useRecord } from '../context.ts';
import { useSaving } from '../use-saving.tsx';

/** Opening the task is not enough to clear it, since a glove can do that by accident (C12). */
export function UnreadNotice({ taskId, unread }: { taskId: string; unread: Unread }): ReactNode {
  const t = useWords();
  const record = useRecord();
  const { saving, notSaved, attempt } = useSaving();
  const body = { taskId, revision: unread.revision };
  return (
    <>
      <OutcomeNotice outcome={unread} />
      {notSaved}
      <div className="row end">
        <Button
          icon={Check}
          disabled={saving}
          onClick={() => attempt(record([{ kind: 'task.read', body }]))}
        >
          {t('tasks.haveRead')}
        </Button>
      </div>
    </>
  );
}
