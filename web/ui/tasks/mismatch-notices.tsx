import type { ReactNode } from 'react';
import { mismatchText } from '../../../shared/tasks/mismatch-text.ts';
import type { Mismatch } from '../../../shared/tasks/task.ts';
import { Notice } from '../notice.tsx';
import { useTimeText } from '../time.ts';
import { useWords } from '../words.ts';

export function MismatchNotices({ mismatches = [] }: { mismatches?: Mismatch[] }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  return [...mismatches].reverse().map((mismatch) => {
    const { requestId, atMs, note, seen, lateMatch } = mismatch;
    return (
      <Notice key={requestId} tone={lateMatch && !seen ? 'alarm' : 'warn'}>
        <strong>{mismatchText(mismatch, t)}</strong>
        {note && <p className="typed">{note}</p>}
        <p className="small">
          {dateTime(atMs)}
          {seen && ` · ${t('tasks.mismatchSeen', { by: seen.by })}`}
        </p>
      </Notice>
    );
  });
}
