import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Finding } from '../../../shared/findings/finding.ts';
import { FindingBadges } from '../../ui/findings/badges.tsx';
import { useFindingSummary } from '../../ui/findings/entry-text.tsx';
import { StampLine } from '../../ui/stamp-line.tsx';
import { useWords } from '../../ui/words.ts';
import { DueBadge, KeptOpenBadge, WorkOrderLink } from './work-text.tsx';
import './findings.css';

/** `tick` is its box in a list that has bulk actions. */
export function FindingRow({ finding, tick }: { finding: Finding; tick?: ReactNode }): ReactNode {
  const t = useWords();
  const { id, title, workOrder, opened } = finding;
  return (
    <tr>
      <td>
        <div className="finding-name">
          {tick}
          <div className="stack tight grow">
            <Link href={`/findings/${id}`}>{title}</Link>
            <span className="muted small">{useFindingSummary()(finding)}</span>
            {workOrder && (
              <span className="muted small">
                {t('findings.workOrder')} <WorkOrderLink {...workOrder} />
              </span>
            )}
          </div>
        </div>
      </td>
      <td>
        <div className="row finding-badges">
          <FindingBadges finding={finding} />
          <DueBadge finding={finding} />
          <KeptOpenBadge finding={finding} />
        </div>
      </td>
      <td>
        <StampLine stamp={opened} />
      </td>
    </tr>
  );
}
