import type { ReactNode } from 'react';
import type { Finding, FindingEntry } from '../../../shared/findings/finding.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { EntryCard } from '../../ui/findings/entry-card.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { Photo } from '../photos/photo.tsx';

/**
 * The latest abnormal answer or else the report, then what operators have said since, and the close.
 * A correction goes above the answer that it put right.
 */
export function latestWord({ sightings, actions, corrected, closed }: Finding): FindingEntry[] {
  const lead = sightings.at(-1) ?? actions.find(({ kind }) => kind === 'report');
  const since = actions.filter(
    ({ kind, stamp }) =>
      stamp.tablet &&
      (kind === 'comment' || kind === 'reopen') &&
      stamp.seq > (lead?.stamp.seq ?? 0),
  );
  return [corrected, lead, ...since.slice(-2), closed].filter((entry) => entry !== undefined);
}

export function WhatWasSeen({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const { relative } = useTimeText();
  const nowMs = useNow();
  return (
    <ol className="stack what-was-seen" aria-label={t('findings.latest')}>
      {latestWord(finding).map((entry) => (
        <EntryCard
          key={`${entry.kind} ${entry.stamp.requestId}`}
          {...{ entry, Photo }}
          aside={<span className="muted small">{relative(trustedTimeMs(entry.stamp), nowMs)}</span>}
        />
      ))}
    </ol>
  );
}
