import type { ReactNode } from 'react';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { useRejectionText } from '../../ui/error-text.ts';
import { Notice } from '../../ui/notice.tsx';
import type { AnswerView } from '../../view/answer-view.ts';
import { ConflictChoice } from '../outbox/conflict-choice.tsx';
import { useFromAnswers, useTabletAnswers } from './round-context.ts';

/** Why an answer was rejected, and the choice between answers that conflict. */
export default function Dispute({ check, view }: { check?: Check; view: AnswerView }): ReactNode {
  const rejectionText = useRejectionText();
  const { ref, finished } = useTabletAnswers();
  const isFinished = useFromAnswers(finished);
  return (
    <>
      {view.rejection && <Notice tone="alarm">{rejectionText(view.rejection)}</Notice>}
      {check && view.conflicts.length > 0 && (
        <ConflictChoice round={ref} check={check} view={view} finished={isFinished} />
      )}
    </>
  );
}
