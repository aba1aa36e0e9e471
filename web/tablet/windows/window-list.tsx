import { type ReactNode, useLayoutEffect, useState } from 'react';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { DAY_MS } from '../../../shared/time.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useNow } from '../../ui/time.ts';
import { useTimeBeside, useWindowFacts, WindowBadge, windowName } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { shownVersion } from '../shown-version.ts';
import { SkipDialog } from './skip-dialog.tsx';
import { WindowActions } from './window-actions.tsx';
import { windowsBetween } from './windows.ts';
import './windows.css';

const SHOWN_RECENT = 2;

function settledAtMs({ finishedAtMs, round, closesAtMs }: WindowView): number {
  return finishedAtMs ?? (round?.skipped ? trustedTimeMs(round.skipped) : closesAtMs);
}

interface ItemProps {
  window: WindowView;
  nowMs: number;
  onSkip(): void;
}

function Item({ window, nowMs, onSkip }: ItemProps): ReactNode {
  const beside = useTimeBeside();
  const facts = useWindowFacts()(window, nowMs);
  const { round, opensAtMs, title } = window;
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
      <WindowActions {...{ window, nowMs, onSkip }} />
    </li>
  );
}

function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      <ul className="stack">{children}</ul>
    </section>
  );
}

interface WindowListProps {
  /** Told the ids of the rounds shown, as one string so that it can be compared. */
  onList(roundIds: string): void;
}

export default function WindowList({ onList }: WindowListProps): ReactNode {
  const t = useWords();
  const nowMs = useNow();
  const [skipping, setSkipping] = useState<WindowView>();
  const mirror = useMirror();
  const windows = windowsBetween(mirror, nowMs - DAY_MS, nowMs + DAY_MS, nowMs).map((window) => ({
    ...window,
    title: shownVersion(mirror, t.language, window.checklistId)?.title ?? window.title,
  }));

  const due = windows
    .filter(({ state }) => state === 'due' || state === 'in_progress')
    .sort((a, b) => a.dueAtMs - b.dueAtMs);
  const upcoming = windows.filter(({ state }) => state === 'upcoming');
  // A skip stays in view, to be undone, until its window closes.
  const isLiveSkip = ({ state, closesAtMs }: WindowView): boolean =>
    state === 'skipped' && nowMs < closesAtMs;
  const next = windows
    .filter(({ opensAtMs }) => opensAtMs > nowMs)
    .filter((window) =>
      window.state === 'upcoming'
        ? window.opensAtMs === upcoming[0]?.opensAtMs
        : isLiveSkip(window),
    );
  const recent = windows
    .filter((window) => window.opensAtMs <= nowMs && !due.includes(window))
    .sort((a, b) => settledAtMs(b) - settledAtMs(a))
    .filter((window, index) => index < SHOWN_RECENT || isLiveSkip(window));
  const roundIds = [...due, ...next, ...recent].map(({ roundId }) => roundId).join();
  useLayoutEffect(() => onList(roundIds), [onList, roundIds]);
  const item = (window: WindowView): ReactNode => (
    <Item key={window.roundId} window={window} nowMs={nowMs} onSkip={() => setSkipping(window)} />
  );

  return (
    <>
      <Group title={t('window.dueNow')}>
        {due.map(item)}
        {due.length === 0 && <li className="muted">{t('window.nothingDue')}</li>}
      </Group>
      {next.length > 0 && <Group title={t('window.next')}>{next.map(item)}</Group>}
      {recent.length > 0 && <Group title={t('window.recent')}>{recent.map(item)}</Group>}
      {skipping && <SkipDialog window={skipping} onClose={() => setSkipping(undefined)} />}
    </>
  );
}
