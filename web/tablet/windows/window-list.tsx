import { type ReactNode, useLayoutEffect, useState } from 'react';
import type { WindowView } from '../../../shared/windows/window.ts';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useNow } from '../../ui/time.ts';
import { useTimeBeside, useWindowFacts, WindowBadge, windowName } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { useAuthor, useMirror } from '../context.ts';
import { LongList } from '../shell/long-list.tsx';
import { shownVersion } from '../shown-version.ts';
import { groupWindows } from './groups.ts';
import { SkipDialog } from './skip-dialog.tsx';
import { WindowActions } from './window-actions.tsx';
import './windows.css';

/** However many tests are coming, the rest of the home screen stays near. */
const SHOWN_COMING = 3;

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
  const { due, next, coming, recent } = groupWindows(mirror, useAuthor().operatorId, nowMs);
  const roundIds = [...due, ...next, ...coming, ...recent].map(({ roundId }) => roundId).join();
  useLayoutEffect(() => onList(roundIds), [onList, roundIds]);
  function item(view: WindowView): ReactNode {
    const title = shownVersion(mirror, t.language, view.checklistId)?.title ?? view.title;
    const window = { ...view, title };
    return <Item key={view.roundId} {...{ window, nowMs }} onSkip={() => setSkipping(window)} />;
  }

  return (
    <>
      <Group title={t('window.dueNow')}>
        {due.map(item)}
        {due.length === 0 && <li className="muted">{t('window.nothingDue')}</li>}
      </Group>
      {next.length > 0 && <Group title={t('window.next')}>{next.map(item)}</Group>}
      <LongList title={t('window.coming')} items={coming} step={SHOWN_COMING}>
        {item}
      </LongList>
      {recent.length > 0 && <Group title={t('window.recent')}>{recent.map(item)}</Group>}
      {skipping && <SkipDialog window={skipping} onClose={() => setSkipping(undefined)} />}
    </>
  );
}
