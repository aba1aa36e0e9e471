import type { ReactNode } from 'react';
import { retireChecklist } from '../../../shared/checklists/api.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction } from '../api.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { Failure } from '../shell/loaded.tsx';
import { StopDialog } from '../windows/stop-dialog.tsx';

interface RetireProps {
  id: string;
  title: string;
  retired: boolean;
}

/** Retiring is confirmed first. Bringing back harms nothing, and is not. */
export function RetireButton({ id: checklistId, title, retired }: RetireProps): ReactNode {
  const t = useWords();
  const change = useAction(retireChecklist);
  const input = { params: { checklistId }, body: { retired: !retired } };
  if (retired) {
    return (
      <>
        <Button disabled={change.isPending} onClick={() => change.mutate(input)}>
          {t('checklists.bringBack')}
        </Button>
        <Failure error={change.error} />
      </>
    );
  }
  const dialog = (close: () => void): ReactNode => (
    <StopDialog
      title={`${t('checklists.retire')} · ${title}`}
      submitLabel={t('checklists.retire')}
      danger
      checklistId={checklistId}
      cancelled="retired"
      stop={() => change.mutateAsync(input)}
      onClose={close}
    >
      <p>{t('checklists.retireHint')}</p>
    </StopDialog>
  );
  return <DialogButton label={t('checklists.retire')} dialog={dialog} />;
}
