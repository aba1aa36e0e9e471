import { Check, Eye, MessageSquarePlus, RotateCcw, UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import { getFinding, listFindingEntries } from '../../../shared/findings/api.ts';
import { criticalIn, type Finding, findingAsSeen } from '../../../shared/findings/finding.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { Button } from '../../ui/button.tsx';
import { FindingBadges } from '../../ui/findings/badges.tsx';
import { CriticalNotice } from '../../ui/findings/critical-notice.tsx';
import { EntryCard } from '../../ui/findings/entry-card.tsx';
import { CorrectedNotice, useFindingSummary } from '../../ui/findings/entry-text.tsx';
import type { NoteKind } from '../../ui/findings/note-intent.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay, usePages, useSite } from '../api.ts';
import { Photo } from '../photos/photo.tsx';
import { MachineLink } from '../register/machine-link.tsx';
import { useRequests } from '../requests.ts';
import { Heading } from '../shell/heading.tsx';
import { Failure, Listed, Loaded } from '../shell/loaded.tsx';
import { FindingTasks } from '../tasks/finding-tasks.tsx';
import { AssignDialog, NoteDialog } from './forms.tsx';

function Actions({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const [, navigate] = useLocation();
  const acknowledge = useRequests();
  const [doing, setDoing] = useState<NoteKind | 'assign'>();
  const stop = (): void => setDoing(undefined);
  const body = findingAsSeen(finding);

  return (
    <div className="stack screen-only">
      <div className="row">
        <Button icon={MessageSquarePlus} onClick={() => setDoing('comment')}>
          {t('findings.addComment')}
        </Button>
        {finding.closed ? (
          <Button icon={RotateCcw} onClick={() => setDoing('reopen')}>
            {t('findings.action.reopen')}
          </Button>
        ) : (
          <>
            <Button icon={UserRound} onClick={() => setDoing('assign')}>
              {t('findings.edit')}
            </Button>
            <Button icon={Check} onClick={() => setDoing('close')}>
              {t('findings.action.close')}
            </Button>
          </>
        )}
        {finding.attention && (
          <Button
            look="primary"
            icon={Eye}
            disabled={acknowledge.isPending}
            onClick={() => acknowledge.mutate([{ kind: 'finding.acknowledge', body }])}
          >
            {t('findings.acknowledge')}
          </Button>
        )}
      </div>
      <Failure error={acknowledge.error} />
      {doing === 'assign' && <AssignDialog finding={finding} onClose={stop} />}
      {doing && doing !== 'assign' && (
        <NoteDialog
          kind={doing}
          finding={finding}
          onClose={stop}
          onDone={([receipt]) => {
            stop();
            // If the check has a newer open finding, the note went there.
            if (doing === 'reopen') navigate(`/findings/${receipt?.requestId}`, { replace: true });
          }}
        />
      )}
    </div>
  );
}

function Advice({ finding }: { finding: Finding }): ReactNode {
  const { callNumber } = useSite();
  const advice = criticalIn(finding);
  return advice && <CriticalNotice advice={advice} siteNumber={callNumber} />;
}

function History({ findingId }: { findingId: string }): ReactNode {
  const t = useWords();
  const entries = usePages(listFindingEntries, { params: { findingId } });
  return (
    <section className="stack">
      <h2>{t('findings.history')}</h2>
      <Listed query={entries} empty={null}>
        {(all) => (
          <ol className="stack">
            {all.map(({ seq, entry }) => (
              <EntryCard
                key={seq}
                entry={entry}
                Photo={Photo}
                aside={
                  'roundId' in entry && (
                    <Link href={`/rounds/${entry.roundId}`}>{t('findings.openRound')}</Link>
                  )
                }
              />
            ))}
          </ol>
        )}
      </Listed>
    </section>
  );
}

export default function FindingPage(): ReactNode {
  const t = useWords();
  const summary = useFindingSummary();
  const { dateTime } = useTimeText();
  const mayAct = useMay('supervisor');
  const query = useApi(getFinding, { params: useParams<{ findingId: string }>() });
  return (
    <Loaded query={query}>
      {(finding) => (
        <>
          <div className="stack">
            <Heading title={finding.title} lead={summary(finding)} />
            <div className="row">
              <FindingBadges finding={finding} />
              <span className="muted small">
                {t('findings.openedAt', { time: dateTime(trustedTimeMs(finding.opened)) })}
              </span>
              <MachineLink of={{ id: finding.equipmentId, ...finding.check }} />
            </div>
            <Advice finding={finding} />
            {finding.corrected && !finding.closed && (
              <CorrectedNotice correction={finding.corrected} />
            )}
          </div>
          {mayAct && <Actions finding={finding} />}
          <FindingTasks id={finding.id} title={finding.title} />
          <History findingId={finding.id} />
        </>
      )}
    </Loaded>
  );
}
