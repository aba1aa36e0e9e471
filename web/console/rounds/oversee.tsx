import { type ReactNode, useState } from 'react';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import type { Stamp } from '../../../shared/sync/stamp.ts';
import { Button } from '../../ui/button.tsx';
import { TextArea } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMay } from '../api.ts';
import { useRequests } from '../requests.ts';
import { type Fields, FormDialog } from '../shell/form.tsx';
import { AttentionBadges, type Counts, StateBadge } from './round-badges.tsx';
import { refOf } from './round-ref.ts';

interface DialogProps {
  round: Round;
  onClose(): void;
}

export function SignOff({ round, counts, onClose }: DialogProps & { counts: Counts }): ReactNode {
  const t = useWords();
  const requests = useRequests();
  // What arrives behind this dialog has not been reviewed.
  const [throughSeq] = useState(counts.oversight.changedSeq);
  function submit(field: Fields): void {
    const body = { round: refOf(round), throughSeq, note: field('note').trim() || undefined };
    requests.mutate([{ kind: 'review', body }], { onSuccess: onClose });
  }
  return (
    <FormDialog
      title={t('rounds.signOff')}
      submitLabel={t('rounds.signOff')}
      change={requests}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>{t('rounds.signOffLead')}</p>
      <div className="marks">
        <StateBadge state={counts.state} />
        <AttentionBadges counts={counts} />
      </div>
      <TextArea label={t('term.note')} name="note" maxLength={2000} data-autofocus />
    </FormDialog>
  );
}

function Vouch({ round, operator, onClose }: DialogProps & { operator: Stamp['by'] }): ReactNode {
  const t = useWords();
  const requests = useRequests();
  const title = t('rounds.vouch', { name: operator.name });
  const body = { round: refOf(round), operatorId: operator.id };
  return (
    <FormDialog
      title={title}
      submitLabel={title}
      change={requests}
      onSubmit={() => requests.mutate([{ kind: 'vouch', body }], { onSuccess: onClose })}
      onClose={onClose}
    >
      <p>{t('rounds.vouchLead', { name: operator.name })}</p>
    </FormDialog>
  );
}

export function Unvouched({ record: { round, oversight } }: { record: RoundRecord }): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const [operator, setOperator] = useState<Stamp['by']>();
  return (
    <>
      {oversight.unvouched.map(({ id, name }) => (
        <Notice key={id} tone="warn">
          <div className="stack notice-action">
            {t('rounds.withoutPin', { name })}
            {mayAct && (
              <Button onClick={() => setOperator({ id, name })}>
                {t('rounds.vouch', { name })}
              </Button>
            )}
          </div>
        </Notice>
      ))}
      {operator && <Vouch {...{ round, operator }} onClose={() => setOperator(undefined)} />}
    </>
  );
}
