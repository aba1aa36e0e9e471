import { type ReactNode, useMemo, useState } from 'react';
import type { Intent } from '../../../shared/protocol/request.ts';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import { roundTimeMs } from '../../../shared/rounds/round.ts';
import { getCalendar } from '../../../shared/windows/api.ts';
import { TextArea } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { DialogButton, RequestDialog } from '../shell/dialogs.tsx';
import { refOf } from './round-ref.ts';
import { SigningSummary, shownOf, signingOff } from './signing-summary.tsx';

interface SignOffProps {
  record: RoundRecord;
  onClose(): void;
}

export function SignOff(props: SignOffProps): ReactNode {
  const t = useWords();
  // What arrives while this dialog is open is not signed off, and stays in the inbox.
  const [record] = useState(props.record);
  const fromMs = Math.floor(roundTimeMs(record.round));
  const { data: calendar } = useApi(
    getCalendar,
    { query: { fromMs, toMs: fromMs + 1 } },
    { still: true, enabled: !!record.round.window },
  );
  const state = calendar?.windows.find(({ roundId }) => roundId === record.round.id)?.state;
  const shown = useMemo(() => shownOf(record, state), [record, state]);
  return (
    <RequestDialog
      title={t('rounds.signOff')}
      submitLabel={t('rounds.signOff')}
      intentsOf={(field) => signingOff(shown, field('note'))}
      onClose={props.onClose}
    >
      <p>{t('rounds.signOffLead')}</p>
      <SigningSummary {...shown} />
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
