import { type ReactNode, useState } from 'react';
import type { Intent } from '../../../shared/protocol/request.ts';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { TextArea } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { DialogButton, RequestDialog } from '../shell/dialogs.tsx';
import type { Fields } from '../shell/form.tsx';
import { AttentionBadges, type Counts, StateBadge } from './round-badges.tsx';
import { refOf } from './round-ref.ts';

interface SignOffProps {
  round: Round;
  counts: Counts;
  onClose(): void;
}

export function SignOff({ round, counts, onClose }: SignOffProps): ReactNode {
  const t = useWords();
  // Answers that arrive while this dialog is open are not signed off.
  const [throughSeq] = useState(counts.oversight.changedSeq);
  const intentsOf = (field: Fields): Intent[] => [
    { kind: 'review', body: { round: refOf(round), throughSeq, note: field('note') || undefined } },
  ];
  return (
    <RequestDialog
      title={t('rounds.signOff')}
      submitLabel={t('rounds.signOff')}
      intentsOf={intentsOf}
      onClose={onClose}
    >
      <p>{t('rounds.signOffLead')}</p>
      <div className="marks">
        <StateBadge state={counts.state} />
        <AttentionBadges counts={counts} />
      </div>
      <TextArea label={t('term.note')} name="note" maxLength={2000} data-autofocus />
    </RequestDialog>
  );
}

export function Unvouched({ record: { round, oversight } }: { record: RoundRecord }): ReactNode {
  const t = useWords();
  return oversight.unvouched.map(({ id, name }) => {
    const label = t('rounds.vouch', { name });
    const vouch: Intent = { kind: 'vouch', body: { round: refOf(round), operatorId: id } };
    const dialog = (close: () => void): ReactNode => (
      <RequestDialog title={label} submitLabel={label} intentsOf={() => [vouch]} onClose={close}>
        <p>{t('rounds.vouchLead', { name })}</p>
      </RequestDialog>
    );
    return (
      <Notice key={id} tone="warn">
        <div className="stack notice-action">
          {t('rounds.withoutPin', { name })}
          <DialogButton label={label} dialog={dialog} />
        </div>
      </Notice>
    );
  });
}
