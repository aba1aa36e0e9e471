import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { isCalculated } from '../../../shared/checklists/formulas/links.ts';
import type { PointCheck } from '../../../shared/equipment/register.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { Button } from '../../ui/button.tsx';
import { useNow } from '../../ui/time.ts';
import { useTimeBeside, WindowBadge, windowName } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror, useRuntime } from '../context.ts';
import { setBookmark } from '../rounds/bookmark.ts';
import { shownVersion } from '../shown-version.ts';
import { addressOf } from '../windows/window-actions.tsx';
import { windowsBetween } from '../windows/windows.ts';
import { Part } from './part.tsx';

/** The rounds that are due and ask any of these checks. Each opens at the first that it still asks. */
export function DueHere({ checks }: { checks: PointCheck[] }): ReactNode {
  const t = useWords();
  const beside = useTimeBeside();
  const nowMs = useNow();
  const mirror = useMirror();
  const { drafts } = useRuntime();
  const [, navigate] = useLocation();
  const askedBy = ({ checklistId }: WindowView): string[] =>
    checks.flatMap((each) =>
      each.checklistId === checklistId && !isCalculated(each.check) ? each.checkId : [],
    );
  const due = windowsBetween(mirror, nowMs, nowMs + 1, nowMs)
    .filter(({ state }) => state === 'due' || state === 'in_progress')
    .filter((window) => askedBy(window).length > 0);

  function walk(window: WindowView): void {
    const ids = askedBy(window);
    const checkId = ids.find((id) => mirror.answer(window.roundId, id).value === null) ?? ids[0];
    setBookmark(drafts, window.roundId, { checkId, step: 'answer' });
    navigate(addressOf(window));
  }

  if (due.length === 0) return null;
  return (
    <Part title={t('window.dueNow')}>
      {due.map((window) => (
        <Button key={window.roundId} icon={Play} className="tile tall" onClick={() => walk(window)}>
          <span className="stack tight grow">
            {shownVersion(mirror, t.language, window.checklistId)?.title ?? window.title}
            <span className="muted">
              {beside(window.opensAtMs, nowMs)} · {windowName(window)}
            </span>
          </span>
          <WindowBadge {...window} />
        </Button>
      ))}
    </Part>
  );
}
