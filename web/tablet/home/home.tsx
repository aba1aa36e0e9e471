import { ClipboardList, UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { byTitle, toldApart } from '../../../shared/names.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { LanguagePicker } from '../../ui/language-picker.tsx';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { viewRounds } from '../../view/rounds.ts';
import { useAuthor, useMirror, useRuntime } from '../context.ts';
import UnsavedList from '../drafts/unsaved-list.tsx';
import MissedNotice from '../logbook/missed-notice.tsx';
import { roundAddress } from '../rounds/address.ts';
import { signOut } from '../session/session.ts';
import { KeepOpen } from '../shell/keep-open.tsx';
import { LongList } from '../shell/long-list.tsx';
import { Page } from '../shell/page.tsx';
import { TabletName, TabletNotices } from '../shell/tablet-notices.tsx';
import { useFirstPullDone } from '../shell/use-first-pull.ts';
import { shownVersion } from '../shown-version.ts';
import ScanButton from '../tags/scan-button.tsx';
import { groupWindows } from '../windows/groups.ts';
import { SkipDialog } from '../windows/skip-dialog.tsx';
import { WindowList } from '../windows/window-list.tsx';
import { RoundTile } from './round-tile.tsx';
import { type HomeTile, TILES } from './tiles.ts';
import { toDoOf } from './to-do.ts';
import { ToDoList } from './to-do-list.tsx';
import { useSteady } from './use-steady.ts';
import './home.css';

function Tile({ path, icon, label, Summary }: HomeTile): ReactNode {
  return (
    <LinkButton href={path} icon={icon} className="tile">
      <span className="stack tight">
        {useWords()(label)}
        {Summary && <Summary />}
      </span>
    </LinkButton>
  );
}

function StartRound(): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const pulled = useFirstPullDone();
  const [, navigate] = useLocation();
  const inUse = mirror
    .rows('checklist')
    .flatMap(({ id, retired }) => (retired ? [] : (shownVersion(mirror, t.language, id) ?? [])))
    .sort((a, b) => byTitle(a, b) || (a.id < b.id ? -1 : 1));
  const checklists = toldApart(inUse, 'title');
  const isScheduled = (id: string): boolean =>
    mirror
      .rows('schedule')
      .some(({ checklistId, status }) => checklistId === id && status === 'active');
  if (checklists.length === 0) {
    return pulled && <Empty title={t('home.noChecklists')}>{t('home.noChecklistsAdvice')}</Empty>;
  }
  return (
    <section className="stack" aria-label={t('home.start')}>
      <h2>{t('home.start')}</h2>
      {checklists.map((checklist) => (
        <Button
          key={checklist.id}
          icon={ClipboardList}
          className="tile"
          onClick={() =>
            navigate(roundAddress({ id: crypto.randomUUID(), checklistId: checklist.id }))
          }
        >
          <span className="stack tight">
            {checklist.title}
            <span className="muted">
              {t('count.checks', { count: checksOf(checklist).length })}
              {isScheduled(checklist.id) && ` · ${t('home.extra')}`}
            </span>
          </span>
        </Button>
      ))}
    </section>
  );
}

function FinishedRounds(): ReactNode {
  const finished = [...viewRounds(useMirror()).values()]
    .flatMap((round) => (round.finished ? { round, atMs: trustedTimeMs(round.finished) } : []))
    .sort((a, b) => b.atMs - a.atMs);
  return (
    <LongList title={useWords()('home.finished')} items={finished} step={3}>
      {({ round }) => <RoundTile key={round.id} round={round} />}
    </LongList>
  );
}

export function Home(): ReactNode {
  const t = useWords();
  const { store } = useRuntime();
  const mirror = useMirror();
  const nowMs = useNow();
  const { operatorId, unverified } = useAuthor();
  const [skipping, setSkipping] = useState<WindowView>();
  const groups = groupWindows(mirror, operatorId, nowMs);
  const [{ toDo, windows }, steady] = useSteady(
    { toDo: toDoOf(mirror, operatorId, groups, nowMs), windows: groups },
    (news) => news.toDo.map(({ key }) => key).join(),
  );
  const actions = (
    <div className="home-actions">
      {/* First, since it loads last and must not move the others. */}
      <ScanButton />
      <LanguagePicker />
      <Button icon={UserRound} onClick={() => signOut(store)}>
        <span>{t('home.switchOperator')}</span>
      </Button>
    </div>
  );
  return (
    <Page title={mirror.row('operator', operatorId)?.name ?? 'ShiftCheck'} actions={actions}>
      <div className="stack loose" {...steady}>
        <TabletNotices />
        <ToDoList all={toDo} onSkip={setSkipping} />
        <KeepOpen />
        {unverified && <Notice tone="warn">{t('home.unverified')}</Notice>}
        <MissedNotice />
        <UnsavedList />
        <WindowList windows={windows} onSkip={setSkipping} />
        <StartRound />
        <nav className="stack" aria-label={t('home.more')}>
          <h2>{t('home.more')}</h2>
          <div className="tiles">
            {TILES.filter(({ isShown }) => isShown?.(mirror) ?? true).map((tile) => (
              <Tile key={tile.path} {...tile} />
            ))}
          </div>
        </nav>
        <FinishedRounds />
        <TabletName />
      </div>
      {skipping && <SkipDialog window={skipping} onClose={() => setSkipping(undefined)} />}
    </Page>
  );
}
