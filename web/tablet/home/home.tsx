import { ClipboardList, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { LanguageSwitch } from '../../ui/language-switch.tsx';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useLanguage } from '../../ui/strings.ts';
import { checklistVersion, viewRounds } from '../../view/rounds.ts';
import { useAuthor, useMirror, useRuntime } from '../context.ts';
import { deferred } from '../deferred.tsx';
import { HandoverNotice } from '../handover/summary.tsx';
import { roundAddress } from '../rounds/address.ts';
import { signOut } from '../session/session.ts';
import { KeepOpen } from '../shell/keep-open.tsx';
import { LongList } from '../shell/long-list.tsx';
import { Page } from '../shell/page.tsx';
import { TabletName, TabletNotices } from '../shell/tablet-notices.tsx';
import { useFirstPullDone } from '../shell/use-first-pull.ts';
import { useDueRounds } from '../windows/due-rounds.tsx';
import { RoundTile } from './round-tile.tsx';
import { useHomeStrings } from './strings.ts';
import { type HomeTile, TILES } from './tiles.ts';

const UnsavedList = deferred(() => import('../drafts/unsaved-list.tsx'));

function Tile({ path, icon, useLabel, Summary }: HomeTile): ReactNode {
  return (
    <LinkButton href={path} icon={icon} className="tile">
      <span className="stack tight">
        {useLabel()}
        <Summary />
      </span>
    </LinkButton>
  );
}

function StartRound(): ReactNode {
  const t = useHomeStrings();
  const language = useLanguage();
  const mirror = useMirror();
  const pulled = useFirstPullDone();
  const [, navigate] = useLocation();
  const checklists = mirror
    .rows('checklist')
    .flatMap(({ id, retired }) => (retired ? [] : (checklistVersion(mirror, id) ?? [])))
    .sort((a, b) => a.title.localeCompare(b.title, language, { numeric: true }));
  const isScheduled = (id: string): boolean =>
    mirror
      .rows('schedule')
      .some(({ checklistId, status }) => checklistId === id && status === 'active');
  if (checklists.length === 0) {
    return pulled && <Empty title={t('noChecklists')}>{t('noChecklistsAdvice')}</Empty>;
  }
  return (
    <section className="stack" aria-label={t('start')}>
      <h2>{t('start')}</h2>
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
              {t('checks', { count: checksOf(checklist).length })}
              {isScheduled(checklist.id) && ` · ${t('extra')}`}
            </span>
          </span>
        </Button>
      ))}
    </section>
  );
}

function Rounds({ title, rounds }: { title: string; rounds: Round[] }): ReactNode {
  const latestMs = ({ finished, started }: Round): number => trustedTimeMs(finished ?? started);
  return (
    <LongList title={title} items={rounds.toSorted((a, b) => latestMs(b) - latestMs(a))} step={3}>
      {(round) => <RoundTile key={round.id} round={round} />}
    </LongList>
  );
}

export function Home(): ReactNode {
  const t = useHomeStrings();
  const { store } = useRuntime();
  const mirror = useMirror();
  const { operatorId, unverified } = useAuthor();
  const due = useDueRounds();
  const rounds = [...viewRounds(mirror).values()];
  const actions = (
    <>
      <LanguageSwitch />
      <Button icon={UserRound} onClick={() => signOut(store)}>
        {t('switchOperator')}
      </Button>
    </>
  );
  return (
    <Page title={mirror.row('operator', operatorId)?.name ?? 'ShiftCheck'} actions={actions}>
      <TabletNotices />
      <KeepOpen />
      {unverified && <Notice tone="warn">{t('unverified')}</Notice>}
      <HandoverNotice />
      <UnsavedList />
      {due.list}
      <Rounds
        title={t('unfinished')}
        rounds={rounds.filter((round) => !round.finished && !round.skipped && !due.lists(round))}
      />
      <StartRound />
      <nav className="stack" aria-label={t('more')}>
        <h2>{t('more')}</h2>
        <div className="tiles">
          {TILES.map((tile) => (
            <Tile key={tile.path} {...tile} />
          ))}
        </div>
      </nav>
      <Rounds title={t('finished')} rounds={rounds.filter(({ finished }) => finished)} />
      <TabletName />
    </Page>
  );
}
