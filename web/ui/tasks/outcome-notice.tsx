import type { ReactNode } from 'react';
import type { Outcome } from '../../../shared/tasks/task.ts';
import { Notice } from '../notice.tsx';
import { useTimeText } from '../time.ts';
import { useWords } from '../words.ts';

const WARNINGS: Outcome['kind'][] = ['sent_back', 'cancelled', 'mismatch'];

export function OutcomeNotice({
  outcome: { kind, by, atMs, note },
}: {
  outcome: Outcome;
}): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  return (
    <Notice tone={WARNINGS.includes(kind) ? 'warn' : 'info'}>
      <strong>{t(`tasks.outcome.${kind}`, { by })}</strong>
      {note && <p className="typed">{note}</p>}
      <p className="small">{dateTime(atMs)}</p>
    </Notice>
  );
}
