import type { ReactNode } from 'react';
import type { WindowView } from '../../../shared/windows/window.ts';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useNow } from '../../ui/time.ts';
import { useTimeBeside, useWindowFacts, WindowBadge, windowName } from '../../ui/window-state.tsx';
import { useLanguage } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { shownVersion } from '../shown-version.ts';
import { WindowActions } from './window-actions.tsx';
import './windows.css';

/** The dialog is the screen's, since a skip takes the card away before the dialog has tidied up. */
export interface Skips {
  onSkip(window: WindowView): void;
}

export function WindowCard({ window, onSkip }: { window: WindowView } & Skips): ReactNode {
  const nowMs = useNow();
  const beside = useTimeBeside();
  const facts = useWindowFacts()(window, nowMs);
  const { round, opensAtMs, checklistId } = window;
  const title = shownVersion(useMirror(), useLanguage(), checklistId)?.title ?? window.title;
  const unsent = (round?.finished ?? round?.skipped)?.seq === 0;
  return (
    <li className="card row window-card">
      <div className="stack tight grow">
        <h3>{title}</h3>
        <span>
          {beside(opensAtMs, nowMs)} · {windowName(window)}
        </span>
        <div className="row window-facts">
          <WindowBadge {...window} />
          {unsent && <SyncBadge state="on_tablet" />}
          {facts.length > 0 && <span className="muted">{facts.join(' · ')}</span>}
        </div>
      </div>
      <WindowActions {...{ window, nowMs }} onSkip={() => onSkip({ ...window, title })} />
    </li>
  );
}
