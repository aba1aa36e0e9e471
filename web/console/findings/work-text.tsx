import { CalendarClock, CalendarX, ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Finding, isOverdue, type WorkOrder } from '../../../shared/findings/finding.ts';
import { dateText } from '../../../shared/time.ts';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';

export function DueBadge({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  if (!finding.due || finding.closed) return null;
  const day = dateText(finding.due, t.language);
  return isOverdue(finding) ? (
    <Badge tone="alarm" icon={CalendarX}>
      {t('findings.overdueSince', { day })}
    </Badge>
  ) : (
    <Badge icon={CalendarClock}>{t('findings.dueOn', { day })}</Badge>
  );
}

export function OverdueBadge(): ReactNode {
  return (
    <Badge tone="alarm" icon={CalendarX}>
      {useWords()('findings.overdue')}
    </Badge>
  );
}

export function WorkOrderLink({ number, url }: WorkOrder): ReactNode {
  if (!url) return <span>{number}</span>;
  return (
    <a className="work-order" href={url} target="_blank" rel="noreferrer">
      {number} <ExternalLink aria-hidden />
    </a>
  );
}
