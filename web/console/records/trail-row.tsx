import { CircleX, Flag, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { TrailEntry } from '../../../shared/records/api.ts';
import { Badge } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import type { Address } from '../shell/address.ts';
import { useExactTime } from '../shell/exact-time.ts';

/** The page of an event's subject, where it has one. */
function pageOf({ type, group, subject, data }: TrailEntry): string | undefined {
  if (!subject || type === 'round.missed') return undefined;
  if (group === 'answers' || group === 'rounds') return `/rounds/${subject}`;
  if (type === 'checklist.published')
    return `/checklists/${subject}?version=${JSON.parse(data).version}`;
  if (type.startsWith('equipment.') && type !== 'equipment.removed')
    return `/equipment/${JSON.parse(data).id}`;
  if (type.startsWith('checklist.')) return `/checklists/${subject}`;
  return type.startsWith('finding.') ? `/findings/${subject}` : undefined;
}

export function TrailRow({ entry, address }: { entry: TrailEntry; address: Address }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const exactTime = useExactTime('millisecond');
  const { seq, atMs, type, who, tablet, subject, subjectName, about, outcome, marks } = entry;
  const page = pageOf(entry);
  const madeAt = dateTime(entry.madeAtMs ?? atMs);
  return (
    <tr>
      <td className="record-time">
        {dateTime(atMs)}
        {madeAt !== dateTime(atMs) && (
          <div className="muted small">
            {t('column.madeAt')} {madeAt}
          </div>
        )}
      </td>
      <td>
        <div>{t(`event.${type}`)}</div>
        {outcome === 'conflict' && (
          <Badge tone="warn" icon={GitCompareArrows}>
            {t(`outcome.${outcome}`)}
          </Badge>
        )}
        {outcome === 'rejected' && (
          <Badge tone="alarm" icon={CircleX}>
            {t(`outcome.${outcome}`)}
          </Badge>
        )}
        {marks.map((mark) => (
          <Badge key={mark} tone="warn" icon={Flag}>
            {mark}
          </Badge>
        ))}
      </td>
      <td className="trail-about">
        {(page || subjectName) && (
          <div>
            {page ? <Link href={page}>{subjectName || t('records.open')}</Link> : subjectName}
          </div>
        )}
        {about}
      </td>
      <td>
        {who}
        <div className="muted small">{tablet}</div>
      </td>
      <td>
        <details className="trail-details small">
          <summary>{t('records.details', { seq })}</summary>
          <div className="stack tight">
            {subject && (
              <Link href={address.linkTo({ subject, kind: '', who: '' })}>
                {t('records.onlyThis')}
              </Link>
            )}
            <code>
              {t('common.labelled', { label: t('column.receivedAt'), text: exactTime(atMs) })}
            </code>
            <code>
              {type} {entry.data}
            </code>
            <code>{t('common.labelled', { label: t('column.hash'), text: entry.hash })}</code>
          </div>
        </details>
      </td>
    </tr>
  );
}
