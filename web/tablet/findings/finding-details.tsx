import type { ReactNode } from 'react';
import { criticalIn, entryId, type Finding } from '../../../shared/findings/finding.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { dateText } from '../../../shared/time.ts';
import { FindingBadges } from '../../ui/findings/badges.tsx';
import { ClosedNotice, RepeatNotice } from '../../ui/findings/closings.tsx';
import { CriticalNotice } from '../../ui/findings/critical-notice.tsx';
import { EntryCard } from '../../ui/findings/entry-card.tsx';
import { CorrectedNotice, useFindingSummary } from '../../ui/findings/entry-text.tsx';
import { foldEntries } from '../../ui/findings/fold-entries.ts';
import { Notice } from '../../ui/notice.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror, useSite } from '../context.ts';
import { equipmentOfFinding } from '../equipment/machine.ts';
import { MachineLink } from '../equipment/machine-link.tsx';
import { viewEquipment } from '../equipment/view.ts';
import { FindingTasks } from '../tasks/finding-tasks.tsx';
import { FindingActions } from './finding-actions.tsx';
import { FindingLink } from './finding-link.tsx';
import { FindingPhoto } from './finding-photo.tsx';
import { Replies } from './replies.tsx';
import { useShownFinding } from './shown-finding.ts';
import { viewFindings } from './view.ts';
import { WhoKnows } from './who-knows.tsx';

export default function FindingDetails({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const summary = useFindingSummary();
  const mirror = useMirror();
  const { byId, stateOf } = viewFindings(mirror);
  const shown = useShownFinding()(finding);
  const { id, sightings, actions, corrected, closed, repeats, due } = shown;
  const kept = byId.has(id);
  const critical = kept ? criticalIn(finding) : undefined;
  const siteNumber = useSite()?.callNumber;
  const entries = [...sightings, ...(corrected ? [corrected] : []), ...actions]
    .sort((a, b) => trustedTimeMs(a.stamp) - trustedTimeMs(b.stamp))
    .reverse()
    .map((entry) => ({ entry }));
  const earlier = repeats && <FindingLink id={repeats.id} label={t('findings.openEarlier')} />;

  return (
    <>
      <div className="stack">
        <p className="muted">
          {summary(shown)}
          {due && !closed && ` · ${t('findings.dueOn', { day: dateText(due, t.language) })}`}
        </p>
        {kept ? (
          <div className="row">
            <FindingBadges finding={finding} />
          </div>
        ) : (
          <Notice>{t('findings.gone')}</Notice>
        )}
        {kept && closed && <ClosedNotice closed={closed} />}
        {critical && <CriticalNotice advice={critical} siteNumber={siteNumber} />}
        {kept && <Replies finding={finding} />}
        <FindingActions finding={finding} open={kept && !closed} />
        {kept && <WhoKnows finding={finding} />}
        <RepeatNotice repeats={repeats} link={earlier} />
        {kept && !closed && corrected && <CorrectedNotice correction={corrected} />}
        <div className="row">
          <MachineLink equipment={equipmentOfFinding(viewEquipment(mirror), finding)} />
        </div>
      </div>
      {kept && (
        <>
          <FindingTasks findingId={id} title={finding.title} />
          <section className="stack">
            <h2>{t('findings.history')}</h2>
            <ol className="stack">
              {foldEntries(entries).map(({ entry }) => (
                <EntryCard
                  key={`${entry.kind}/${entryId(entry)}`}
                  entry={entry}
                  Photo={FindingPhoto}
                  aside={<SyncBadge state={stateOf(entry.stamp.requestId)} />}
                />
              ))}
            </ol>
          </section>
        </>
      )}
    </>
  );
}
