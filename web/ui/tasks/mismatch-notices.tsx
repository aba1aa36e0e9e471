import type { ReactNode } from 'react';
import type { Mismatch } from '../../../shared/tasks/task.ts';
import { Notice } from '../notice.tsx';
import { useTimeText } from '../time.ts';
import { useWords } from '../words.ts';

export function MismatchNotices({ mismatches = [] }: { mismatches?: Mismatch[] }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  return [...mismatches].reverse().map(({ requestId, by, atMs, note, part, seen }) => (
    <Notice key={requestId} tone="warn">
      <strong>
        {part ? t('tasks.mismatchOf', { by, ...part }) : t('tasks.mismatchOfSome', { by })}
      </strong>
      {note && <p className="typed">{note}</p>}
      <p className="small">
        {dateTime(atMs)}
        {seen && ` · ${t('tasks.mismatchSeen', { by: seen.by })}`}
      </p>
    </Notice>
  ));
}
