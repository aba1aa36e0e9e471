import { type ReactNode, useState } from 'react';
import { tidied } from '../../../shared/text.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import type { ReasonWanted } from './reasons.ts';
import { useController } from './round-context.ts';

export function ReasonDialog({ checkId, lastReason, settle }: ReasonWanted): ReactNode {
  const t = useWords();
  const { drafts } = useController();
  const [typed, setTyped] = useState(drafts.get(checkId)?.reason ?? lastReason);
  const reason = tidied(typed);

  function type(text: string): void {
    setTyped(text);
    drafts.amend(checkId, { reason: text || undefined });
  }

  function cancel(): void {
    type('');
    settle();
  }

  return (
    <Dialog title={t('round.isFinished')} onClose={() => settle()}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          settle(reason);
        }}
      >
        <Input
          label={t('correction.reason')}
          hint={t('correction.hint')}
          maxLength={500}
          data-autofocus
          value={typed}
          onChange={({ target }) => type(target.value)}
        />
        <div className="row end dialog-foot">
          <Button onClick={cancel}>{t('common.cancel')}</Button>
          <Button type="submit" look="primary" disabled={reason === ''}>
            {t('common.save')}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
