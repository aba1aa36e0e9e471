import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { useCommonStrings } from '../../ui/common-strings.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/field.tsx';
import { defineStrings } from '../../ui/strings.ts';
import type { ReasonWanted } from './reasons.ts';
import { tidied } from './settle-draft.ts';
import { useWalk } from './walk-context.ts';

const useStrings = defineStrings({
  en: {
    title: 'This round is finished',
    reason: 'Reason for the change',
    hint: 'The old answer and the new one both stay on record.',
  },
  zh: { title: '本次巡检已完成', reason: '修改原因', hint: '修改前后的结果都会保留在记录中。' },
});

export function ReasonDialog({ checkId, lastReason, settle }: ReasonWanted): ReactNode {
  const t = useStrings();
  const common = useCommonStrings();
  const { drafts } = useWalk();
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
    <Dialog title={t('title')} onClose={() => settle()}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          settle(reason);
        }}
      >
        <Input
          label={t('reason')}
          hint={t('hint')}
          maxLength={500}
          data-autofocus
          value={typed}
          onChange={({ target }) => type(target.value)}
        />
        <div className="row end dialog-foot">
          <Button onClick={cancel}>{common('cancel')}</Button>
          <Button type="submit" look="primary" disabled={reason === ''}>
            {common('save')}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
