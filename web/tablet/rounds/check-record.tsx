import type { ReactNode } from 'react';
import type { Check } from '../../../shared/checklists/checklist.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { deferred } from '../deferred.tsx';
import { CheckFindings, ToldLine } from '../findings/check-findings.tsx';
import { useTabletAnswers } from './round-context.ts';

const Dispute = deferred(() => import('./dispute.tsx'));

export const CheckRecord = deferred(() => import('./answer-record.tsx'));

/** What needs the operator's attention on a check: a rejection, a conflict, its open findings. */
export function BelowCheck({ check, view }: { check: Check; view: AnswerView }): ReactNode {
  const { id, checklistId } = useTabletAnswers().ref;
  return (
    <>
      {(view.rejection || view.conflicts.length > 0) && <Dispute check={check} view={view} />}
      <CheckFindings roundId={id} checklistId={checklistId} checkId={check.id} />
    </>
  );
}

export function WhoIsTold({ check }: { check: Check }): ReactNode {
  const { id, checklistId } = useTabletAnswers().ref;
  return <ToldLine roundId={id} checklistId={checklistId} checkId={check.id} />;
}
