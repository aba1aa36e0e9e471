import { Play, SkipForward, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Round } from '../../../shared/rounds/round.ts';
import { skipIdsOf } from '../../../shared/rounds/skips.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useRecord } from '../context.ts';
import { roundAddress } from '../rounds/address.ts';
import { useSaving } from '../use-saving.tsx';

export function addressOf({ roundId, checklistId, scheduleId, opensAtMs }: WindowView): string {
  return roundAddress({ id: roundId, checklistId, window: { scheduleId, opensAtMs } });
}

/** Undoes a skip. There is no `address` to go on to until the round's window opens. */
function UndoSkip({ round, address }: { round: Round; address: string | undefined }): ReactNode {
  const t = useWords();
  const record = useRecord();
  const [, navigate] = useLocation();
  const { saving, notSaved, attempt } = useSaving();

  async function undo(goTo?: string): Promise<void> {
    const { id, checklistId, checklistVersions, window } = round;
    const ref = { id, checklistId, checklistVersion: checklistVersions[0] ?? 1, window };
    const body = { round: ref, skips: skipIdsOf(round) };
    const { saved } = await attempt(record([{ kind: 'unskip', body }]));
    if (saved && goTo) navigate(goTo);
  }

  return (
    <div className="row">
      <Button icon={Undo2} disabled={saving} onClick={() => undo()}>
        {t('window.undoSkip')}
      </Button>
      {address && (
        <Button icon={Play} disabled={saving} onClick={() => undo(address)}>
          {t('window.afterAll')}
        </Button>
      )}
      {notSaved}
    </div>
  );
}

interface WindowActionsProps {
  window: WindowView;
  nowMs: number;
  onSkip(): void;
}

/** What an operator can do about a window in its state. */
export function WindowActions({ window, nowMs, onSkip }: WindowActionsProps): ReactNode {
  const t = useWords();
  const { round, state, opensAtMs } = window;
  const address = addressOf(window);
  if (round && state === 'skipped') {
    return <UndoSkip round={round} address={opensAtMs <= nowMs ? address : undefined} />;
  }
  const label = t(round?.finished ? 'window.open' : round ? 'window.continue' : 'window.start');
  if (state !== 'due' && state !== 'in_progress') {
    return round && <LinkButton href={address}>{label}</LinkButton>;
  }
  return (
    <>
      <Button icon={SkipForward} onClick={onSkip}>
        {t('window.skip')}
      </Button>
      <LinkButton href={address} look="primary" icon={Play}>
        {label}
      </LinkButton>
    </>
  );
}
