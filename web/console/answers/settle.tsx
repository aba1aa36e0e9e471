import type { ReactNode } from 'react';
import { answerKey, type Confirm, observationOf, seenOf } from '../../../shared/answers/answer.ts';
import { checkFor, type OpenConflict } from '../../../shared/answers/api.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { useWords } from '../../ui/words.ts';
import { ReasonInput } from '../rounds/reason-input.tsx';
import { RequestDialog } from '../shell/dialogs.tsx';

/** A conflict as the supervisor saw it, and the confirm that they chose. */
export interface Ruling {
  conflict: OpenConflict;
  chosen: Confirm;
}

export function keyOf({ answer }: OpenConflict): string {
  return answerKey(answer.roundId, answer.checkId);
}

/** An ordinary confirm (S6), judged by the version that the chosen answer was made on (S8). */
function settlement({ conflict, chosen }: Ruling, reason: string): Intent {
  const { value, checklistVersion } = chosen;
  const { standing } = conflict.answer;
  return {
    kind: 'confirm',
    body: {
      round: { ...conflict.round, checklistVersion },
      checkId: conflict.check.id,
      seen: seenOf(conflict.answer),
      ...observationOf(value, standing.includes(chosen) ? standing : [chosen]),
      reason: reason || undefined,
    },
  };
}

export function Settle({ rulings, onClose }: { rulings: Ruling[]; onClose(): void }): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  return (
    <RequestDialog
      title={t('conflicts.settleTitle', { count: rulings.length })}
      submitLabel={t('conflicts.settle')}
      intentsOf={(field) => rulings.map((ruling) => settlement(ruling, field('reason')))}
      onClose={onClose}
    >
      <p>{t('conflicts.settleLead')}</p>
      <ul>
        {rulings.map(({ conflict, chosen }) => (
          <li key={keyOf(conflict)}>
            {checkName(conflict.check)} →{' '}
            <strong>{valueText(chosen.value, checkFor(conflict, chosen), chosen.decimals)}</strong>
          </li>
        ))}
      </ul>
      <ReasonInput finished={rulings.some(({ conflict }) => conflict.roundFinished)} />
    </RequestDialog>
  );
}
