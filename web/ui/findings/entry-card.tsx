import type { ReactNode } from 'react';
import { type Contribution, contributionsOf } from '../../../shared/answers/contributions.ts';
import { beyondText, rangeText } from '../../../shared/checks/range.ts';
import type { FindingEntry } from '../../../shared/findings/finding.ts';
import { CriticalBadge } from '../abnormal-badge.tsx';
import { Contributions } from '../contributions.tsx';
import { useWords } from '../words.ts';
import { useEntryText } from './entry-text.tsx';

interface EntryCardProps {
  entry: FindingEntry;
  aside?: ReactNode;
  /** Each side has its own way to reach a photo. Without one, notes and photos are shown elsewhere. */
  Photo?(props: { sha256: string; number: number }): ReactNode;
}

export function EntryCard({ entry, aside, Photo }: EntryCardProps): ReactNode {
  const t = useWords();
  const range =
    entry.kind === 'sighting' &&
    rangeText(entry.abnormal.startsWith('rate_') ? entry.perDay : entry.normal);
  const critical = entry.kind === 'sighting' ? entry.critical : undefined;
  const beyond = beyondText(critical?.limits);
  const { stamp, note, photos } = entry;
  const contributions: Contribution[] =
    entry.kind === 'sighting'
      ? contributionsOf([{ ...stamp, ...entry }])
      : [{ credit: stamp, role: 'answered', note, photos: [...new Set(photos)] }];
  return (
    <li className="card stack tight">
      <div className="row spread">
        <span className="row">
          <strong>{useEntryText()(entry)}</strong>
          {critical && <CriticalBadge />}
        </span>
        {aside}
      </div>
      {range && <span className="muted small">{t('findings.normal', { range })}</span>}
      {beyond && <span className="muted small">{t('critical.limits', { range: beyond })}</span>}
      <Contributions {...{ contributions, Photo }} />
    </li>
  );
}
