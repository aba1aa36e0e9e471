import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { diff } from '../../../shared/checklists/diff.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { Failure } from '../shell/loaded.tsx';
import { recallImport } from './recall-import.ts';
import type { OpenImport } from './use-kept-import.ts';
import type { Plan } from './use-plan.ts';

interface TargetNotesProps {
  open: OpenImport;
  plan: Plan;
  isScheduled: boolean;
  onReopen(open: OpenImport): void;
}

/** What the chosen checklist's last import means for this one. */
export function TargetNotes({ open, plan, isScheduled, onReopen }: TargetNotesProps): ReactNode {
  const t = useWords();
  const siteId = useSite().id;
  const { target, previous, next } = plan;
  const recall = useMutation({
    mutationFn: () => recallImport(siteId, open, target?.id),
    onSuccess: onReopen,
  });
  const before = previous?.kept?.gave;
  const isEdited = useMemo(
    () =>
      previous &&
      before &&
      diff({ ...before.content, title: previous.content.title }, previous.content).length > 0,
    [previous, before],
  );
  if (!before || !next?.own) return null;
  const hasOtherTimes = isScheduled && before.roundTimes.join() !== next.own.gave.roundTimes.join();
  return (
    <>
      {open.before?.checklistId !== target?.id && (
        <div className="row">
          <Button disabled={recall.isPending} onClick={() => recall.mutate()}>
            {t('again.readAs')}
          </Button>
        </div>
      )}
      <Failure error={recall.error} />
      {hasOtherTimes && <Notice tone="warn">{t('again.otherTimes')}</Notice>}
      {isEdited && <p className="muted small">{t('again.edited')}</p>}
    </>
  );
}
