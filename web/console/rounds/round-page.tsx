import { BadgeCheck, Keyboard } from 'lucide-react';
import { type ReactNode, useCallback, useMemo } from 'react';
import { useParams } from 'wouter';
import { isCalculated } from '../../../shared/checklists/formulas/links.ts';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import { linesOf, needsAttention } from '../../../shared/rounds/lines.ts';
import { reviewState } from '../../../shared/rounds/oversight.ts';
import { roundTimeMs } from '../../../shared/rounds/round.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMay } from '../api.ts';
import { DownloadRound } from '../records/download.tsx';
import { useAddress } from '../shell/address.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { AnswerDialog } from './answer-dialog.tsx';
import { RoundEntries } from './entries.tsx';
import { useLiveRecord } from './live-record.ts';
import { SignOff, Unvouched } from './oversee.tsx';
import { CorrectPaper } from './paper/correct-paper.tsx';
import {
  AttentionBadges,
  type Counts,
  countsOf,
  ExcusedCounts,
  ReviewBadge,
  StateBadge,
} from './round-badges.tsx';
import { RoundSection } from './round-section.tsx';
import { SkipNotice } from './skip-notice.tsx';
import { CalculatedDialog } from './worked-view.tsx';

function RoundHeading({ record, counts }: { record: RoundRecord; counts: Counts }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const mayAct = useMay('supervisor');
  const { round, oversight, checklists } = record;
  const versions = t('rounds.versions', { versions: t.list(round.checklistVersions) });
  return (
    <div className="stack">
      <Heading
        title={checklists[0]?.title ?? ''}
        lead={`${dateTime(roundTimeMs(round))} · ${versions}`}
      >
        <DownloadRound roundId={round.id} />
        {mayAct && <CorrectPaper record={record} />}
        {mayAct && (
          <LinkButton
            icon={Keyboard}
            href={`/rounds/paper?checklist=${round.checklistId}&round=${round.id}`}
          >
            {t(round.finished ? 'rounds.addPaper' : 'rounds.typeRest')}
          </LinkButton>
        )}
        {reviewState(oversight) !== 'signed_off' && (
          <DialogButton
            label={t('rounds.signOff')}
            look="primary"
            icon={BadgeCheck}
            dialog={(close) => <SignOff record={record} onClose={close} />}
          />
        )}
      </Heading>
      <div className="row">
        <StateBadge state={counts.state} />
        <span>{t('count.answered', { answered: counts.answered, total: counts.checkCount })}</span>
        <ExcusedCounts counts={counts} />
        <AttentionBadges counts={counts} />
        <ReviewBadge oversight={oversight} />
      </div>
    </div>
  );
}

function Record({ record }: { record: RoundRecord }): ReactNode {
  const t = useWords();
  const { query, go } = useAddress();
  const openCheck = useCallback((check = '') => go({ check }), [go]);

  const sections = useMemo(() => linesOf(record), [record]);
  const lines = sections.flat();
  const pressing = sections.map((section) =>
    section.filter((line) => needsAttention(line, record)),
  );
  const filtered = query.get('show') === 'attention';
  const open = lines.find(({ check }) => check.id === query.get('check'));
  const pressingCount = pressing.flat().length;
  return (
    <>
      <RoundHeading record={record} counts={countsOf(record, lines)} />
      <SkipNotice round={record.round} />
      <Unvouched record={record} />
      <RoundEntries record={record} />
      <div className="row screen-only">
        <Button aria-pressed={!filtered} onClick={() => go({ show: '' })}>
          {t('rounds.everything', { total: lines.length })}
        </Button>
        <Button aria-pressed={filtered} onClick={() => go({ show: 'attention' })}>
          {t('rounds.onlyAttention', { total: pressingCount })}
        </Button>
      </div>
      {filtered && pressingCount === 0 && <p className="muted">{t('rounds.nothingToSee')}</p>}
      {sections.map(
        ([first, ...rest], index) =>
          first && (
            <RoundSection
              key={first.section.id}
              section={first.section}
              lines={filtered ? (pressing[index] ?? []) : [first, ...rest]}
              record={record}
              onOpen={openCheck}
            />
          ),
      )}
      {open && isCalculated(open.check) && (
        <CalculatedDialog line={open} lines={lines} onOpen={openCheck} />
      )}
      {open && !isCalculated(open.check) && (
        <AnswerDialog key={open.check.id} line={open} record={record} onClose={() => openCheck()} />
      )}
    </>
  );
}

export function RoundPage(): ReactNode {
  const { roundId = '' } = useParams();
  return <Loaded query={useLiveRecord(roundId)}>{(record) => <Record record={record} />}</Loaded>;
}
