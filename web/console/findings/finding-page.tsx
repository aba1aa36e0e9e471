import { lazy, type ReactNode, Suspense } from 'react';
import { Link, useParams } from 'wouter';
import { instructionIn } from '../../../shared/checklists/critical.ts';
import { getFinding, listFindingEntries } from '../../../shared/findings/api.ts';
import { criticalIn, type Finding, type FindingEntry } from '../../../shared/findings/finding.ts';
import { FindingBadges } from '../../ui/findings/badges.tsx';
import { RepeatNotice } from '../../ui/findings/closings.tsx';
import { CriticalNotice } from '../../ui/findings/critical-notice.tsx';
import { EntryCard } from '../../ui/findings/entry-card.tsx';
import { CorrectedNotice } from '../../ui/findings/entry-text.tsx';
import { foldEntries } from '../../ui/findings/fold-entries.ts';
import { useWords } from '../../ui/words.ts';
import { FindingAlerts } from '../alerts/finding-alerts.tsx';
import { useApi, usePages, useSite } from '../api.ts';
import { Photo } from '../photos/photo.tsx';
import { MachineLink } from '../register/machine-link.tsx';
import { Heading } from '../shell/heading.tsx';
import { Listed, Loaded } from '../shell/loaded.tsx';
import { FindingTasks } from '../tasks/finding-tasks.tsx';
import { Repair } from './repair.tsx';
import { latestWord, WhatWasSeen } from './what-was-seen.tsx';
import { DueBadge } from './work-text.tsx';
import './findings.css';

const ReadingChart = lazy(() => import('./reading-chart.tsx'));

function History({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const entries = usePages(listFindingEntries, { params: { findingId: finding.id } });
  const above = latestWord(finding);
  const isAbove = (entry: FindingEntry): boolean =>
    above.some(
      ({ kind, stamp }) => kind === entry.kind && stamp.requestId === entry.stamp.requestId,
    );
  return (
    <section className="stack">
      <h2>{t('findings.history')}</h2>
      <Listed query={entries} empty={null}>
        {(all) => (
          <ol className="stack">
            {foldEntries(all).map(({ seq, entry }) => (
              <EntryCard
                key={seq}
                entry={entry}
                Photo={isAbove(entry) ? undefined : Photo}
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

/** In the order that someone who has just been woken asks: what, where, how bad, and who saw it. */
function Summary({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const { callNumber } = useSite();
  const { title, place, timesSeen, equipmentId, check, corrected, closed } = finding;
  const advice = criticalIn(finding);
  // With neither, all that it says is to tell a supervisor.
  const advises = advice && (instructionIn(advice, t.language) || advice.callNumber || callNumber);
  const lead = [place, timesSeen > 1 && t('findings.timesSeen', { count: timesSeen })];
  return (
    <div className="stack">
      <div className="stack tight">
        <Heading title={title} lead={lead.filter(Boolean).join(' · ')} />
        <MachineLink of={{ id: equipmentId, ...check }} />
      </div>
      <div className="row finding-badges">
        <FindingBadges finding={finding} />
        <DueBadge finding={finding} />
      </div>
      <WhatWasSeen finding={finding} />
      {advises && <CriticalNotice advice={advice} siteNumber={callNumber} />}
      {corrected && !closed && <CorrectedNotice correction={corrected} />}
      <RepeatNotice repeats={finding.repeats} />
    </div>
  );
}

function isOfReading({ sightings }: Finding): boolean {
  const value = sightings.at(-1)?.value;
  return !!value && 'reading' in value;
}

export default function FindingPage(): ReactNode {
  const query = useApi(getFinding, { params: useParams<{ findingId: string }>() });
  return (
    <Loaded query={query}>
      {(finding) => (
        <div className="finding-page">
          <Summary finding={finding} />
          <Repair finding={finding} />
          <div className="stack loose">
            <Suspense>
              {finding.check && isOfReading(finding) && (
                <ReadingChart finding={finding} check={finding.check} />
              )}
            </Suspense>
            <FindingTasks id={finding.id} title={finding.title} />
            <FindingAlerts findingId={finding.id} />
            <History finding={finding} />
          </div>
        </div>
      )}
    </Loaded>
  );
}
