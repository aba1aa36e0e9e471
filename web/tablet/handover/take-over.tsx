import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { copyOf, type Handover } from '../../../shared/handover/handover.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import type { Author, NotSavedCause } from '../../view/recorder.ts';
import { useRuntime } from '../context.ts';
import { NotSaved } from '../not-saved.tsx';
import { ChooseOperator } from '../session/choose-operator.tsx';
import { signIn } from '../session/session.ts';

/** The incoming operator acknowledges under their own PIN, and is then signed in. */
export function TakeOver({ waiting }: { waiting: Handover[] }): ReactNode {
  const t = useWords();
  const { record, store } = useRuntime();
  const [, navigate] = useLocation();
  // Fixed at the tap: one that arrives while the PIN is typed has not been read.
  const [read, setRead] = useState<Handover[]>();
  const [failure, setFailure] = useState<NotSavedCause | 'own'>();

  async function acknowledge(author: Author): Promise<void> {
    const intents = (read ?? [])
      .filter(({ from }) => from.id !== author.operatorId)
      .map((each) => ({ kind: 'handover.acknowledge', body: { handover: copyOf(each) } }) as const);
    setRead(undefined);
    if (intents.length === 0) return setFailure('own');
    const result = await record(author, intents);
    if (!result.saved) return setFailure(result.cause);
    await signIn(store, author);
    navigate('/');
  }

  return (
    <>
      {failure === 'own' && <Notice tone="alarm">{t('handover.notYourself')}</Notice>}
      {failure && failure !== 'own' && <NotSaved cause={failure} />}
      <Button look="primary" onClick={() => setRead(waiting)}>
        {t('handover.acknowledge')}
      </Button>
      {read && (
        <Dialog title={t('handover.whoTakesOver')} onClose={() => setRead(undefined)}>
          <ChooseOperator onChosen={acknowledge} />
        </Dialog>
      )}
    </>
  );
}
