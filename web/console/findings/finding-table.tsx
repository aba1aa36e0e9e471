import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Finding, isOverdue } from '../../../shared/findings/finding.ts';
import { type Delivery, listDeliveries } from '../../../shared/repairs/api.ts';
import { dateText } from '../../../shared/time.ts';
import { FindingBadges } from '../../ui/findings/badges.tsx';
import { useFindingSummary } from '../../ui/findings/entry-text.tsx';
import { StampLine } from '../../ui/stamp-line.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { Table } from '../shell/table.tsx';
import { DeliveryBadge } from './cmms.tsx';
import { OverdueBadge, WorkOrderLink } from './work-text.tsx';
import './findings.css';

interface RowProps {
  finding: Finding;
  delivery?: Delivery;
  tick?: ReactNode;
}

function FindingRow({ finding, delivery, tick }: RowProps): ReactNode {
  const t = useWords();
  const summary = useFindingSummary();
  const { id, title, assignee, due, workOrder, opened } = finding;
  return (
    <tr>
      <td>
        <div className="finding-name">
          {tick}
          <div className="stack tight grow">
            <Link href={`/findings/${id}`}>{title}</Link>
            <span className="muted small">{summary({ ...finding, assignee: undefined })}</span>
            {workOrder && (
              <span className="muted small">
                {t('findings.workOrder')} <WorkOrderLink {...workOrder} />
              </span>
            )}
          </div>
        </div>
      </td>
      <td className="unnamed">
        <div className="row finding-badges">
          <FindingBadges finding={finding} />
          {isOverdue(finding) && <OverdueBadge />}
          {delivery && <DeliveryBadge {...delivery} />}
        </div>
      </td>
      <td>{assignee}</td>
      <td className="finding-due">{due && dateText(due, t.language)}</td>
      <td className="unnamed">
        <StampLine stamp={opened} />
      </td>
    </tr>
  );
}

interface FindingTableProps {
  findings: Finding[];
  /** A finding's box, in a list that has bulk actions. */
  tickOf?(finding: Finding): ReactNode;
}

export function FindingTable({ findings, tickOf }: FindingTableProps): ReactNode {
  const enabled = findings.some(({ closed }) => !closed);
  const deliveries = useApi(listDeliveries, undefined, { enabled }).data;
  return (
    <Table
      columns={[
        'findings.finding',
        'term.status',
        'findings.assignee',
        'findings.dueDate',
        'findings.openedColumn',
      ]}
    >
      {findings.map((finding) => (
        <FindingRow
          key={finding.id}
          finding={finding}
          delivery={deliveries?.find(({ findingId }) => findingId === finding.id)}
          tick={tickOf?.(finding)}
        />
      ))}
    </Table>
  );
}
