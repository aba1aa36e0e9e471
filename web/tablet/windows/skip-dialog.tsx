import type { ReactNode } from 'react';
import { storable } from '../../../shared/text.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { TextArea } from '../../ui/field.tsx';
import { windowName } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { refToWalk } from '../../view/round-terms.ts';
import { checklistVersion } from '../../view/rounds.ts';
import { useRecord, useRuntime, useSelected } from '../context.ts';
import { useDraft } from '../use-draft.ts';
import { useSaving } from '../use-saving.tsx';

/** Typing is slow in gloves. */
const USUAL_REASONS = ['shutDown', 'noAccess', 'calledAway'] as const;

const BLANK = { reason: '' };

interface SkipDialogProps {
  window: WindowView;
  onClose(): void;
}

export function SkipDialog({ window, onClose }: SkipDialogProps): ReactNode {
  const t = useWords();
  const record = useRecord();
  const [{ reason }, change] = useDraft(`skip/${window.roundId}`, BLANK);
  const setReason = (text: string): void => change({ reason: text });
  const { notSaved, attempt } = useSaving();
  const { roundId, checklistId, scheduleId, opensAtMs, round } = window;
  const live = useRuntime().mirror;
  const checklist = useSelected((mirror) =>
    checklistVersion(mirror, checklistId, round?.checklistVersions[0]),
  );

  function leave(): void {
    change(BLANK);
    onClose();
  }

  async function skip(): Promise<void> {
    if (!checklist) return;
    const ref = await refToWalk(live.current(), roundId, checklist, { scheduleId, opensAtMs });
    const body = { round: ref, reason: reason.trim() };
    if ((await attempt(record([{ kind: 'skip', body }]))).saved) leave();
  }

  return (
    <Dialog title={t('window.skipRound')} onClose={onClose}>
      <p>
        {window.title} · {windowName(window)}
      </p>
      {USUAL_REASONS.map((key) => (
        <Button
          key={key}
          aria-pressed={reason === t(`skipReason.${key}`)}
          onClick={() => setReason(t(`skipReason.${key}`))}
        >
          {t(`skipReason.${key}`)}
        </Button>
      ))}
      <TextArea
        label={t('term.reason')}
        maxLength={500}
        value={reason}
        onChange={(event) => setReason(storable(event.target.value))}
      />
      {notSaved}
      <div className="row end dialog-foot">
        <Button look="primary" disabled={!checklist || !reason.trim()} onClick={skip}>
          {t('window.skipRound')}
        </Button>
        <Button onClick={leave}>{t('common.cancel')}</Button>
      </div>
    </Dialog>
  );
}
