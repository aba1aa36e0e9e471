import { ClipboardList, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import type { PointCheck } from '../../../shared/equipment/register.ts';
import { Button } from '../../ui/button.tsx';
import { StampLine } from '../../ui/stamp-line.tsx';
import { useNow } from '../../ui/time.ts';
import { useTimeBeside, WindowBadge, windowName } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror, useRuntime } from '../context.ts';
import { roundAddress } from '../rounds/address.ts';
import { setBookmark } from '../rounds/bookmark.ts';
import { shownVersion } from '../shown-version.ts';
import { addressOf } from '../windows/window-actions.tsx';
import { Part } from './part.tsx';
import { askedBy, roundsHere } from './rounds-here.ts';

/** The rounds that ask any of these checks. Each opens at the first that it still asks. */
export function DueHere({ checks }: { checks: PointCheck[] }): ReactNode {
  const t = useWords();
  const beside = useTimeBeside();
  const nowMs = useNow();
  const mirror = useMirror();
  const { drafts } = useRuntime();
  const [, navigate] = useLocation();
  const { due, unfinished, toStart } = roundsHere(mirror, checks, nowMs);
  const titleOf = (checklistId: string): string | undefined =>
    shownVersion(mirror, t.language, checklistId)?.title;

  function walk(round: Pick<RoundRef, 'id' | 'checklistId'>, address = roundAddress(round)): void {
    const ids = askedBy(checks, round.checklistId);
    const checkId = ids.find((id) => mirror.answer(round.id, id).value === null) ?? ids[0];
    setBookmark(drafts, round.id, { checkId, step: 'answer' });
    navigate(address);
  }

  return (
    <>
      {due.length > 0 && (
        <Part title={t('window.dueNow')}>
          {due.map((window) => (
            <Button
              key={window.roundId}
              icon={Play}
              className="tile tall"
              onClick={() => walk({ ...window, id: window.roundId }, addressOf(window))}
            >
              <span className="stack tight grow">
                {titleOf(window.checklistId) ?? window.title}
                <span className="muted">
                  {beside(window.opensAtMs, nowMs)} · {windowName(window)}
                </span>
              </span>
              <WindowBadge {...window} />
            </Button>
          ))}
        </Part>
      )}
      {unfinished.length > 0 && (
        <Part title={t('home.unfinished')}>
          {unfinished.map((round) => (
            <Button key={round.id} icon={Play} className="tile" onClick={() => walk(round)}>
              <span className="stack tight grow">
                {titleOf(round.checklistId)}
                <StampLine stamp={round.started} />
              </span>
            </Button>
          ))}
        </Part>
      )}
      {toStart.length > 0 && (
        <Part title={t('home.start')}>
          {toStart.map((checklistId) => (
            <Button
              key={checklistId}
              icon={ClipboardList}
              className="tile"
              onClick={() => walk({ id: crypto.randomUUID(), checklistId })}
            >
              {titleOf(checklistId)}
            </Button>
          ))}
        </Part>
      )}
    </>
  );
}
