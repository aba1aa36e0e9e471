import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { readingText } from '../../../shared/checklists/value-text.ts';
import { abnormalRate } from '../../../shared/checks/measure.ts';
import { rangeText } from '../../../shared/checks/range.ts';
import { amountText, usageText } from '../../../shared/readings/use-text.ts';
import type { Trend } from '../../../shared/trends/api.ts';
import { CriticalBadge } from '../../ui/abnormal-badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/notice.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { Table } from '../shell/table.tsx';

const PAGE_ROWS = 100;

export function ReadingsTable({ trend: { points } }: { trend: Trend }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const [shown, setShown] = useState(PAGE_ROWS);
  return (
    <>
      <Table columns={['trends.time', 'term.reading', 'trends.normal', 'trends.by']}>
        {points
          .slice(-shown)
          .reverse()
          .map((point) => {
            const { roundId, atMs, unit, normal, perDay, use, inConflict, byName } = point;
            const abnormal = point.abnormal ?? abnormalRate({ perDay }, use);
            const rateLimits = rangeText(perDay);
            return (
              <tr key={roundId}>
                <td>
                  <Link href={`/rounds/${roundId}`}>{dateTime(atMs)}</Link>
                </td>
                <td>
                  <span className="row">
                    {readingText(point.reading, point.decimals)} {unit}
                    {abnormal && (
                      <Badge tone="alarm" icon={TriangleAlert}>
                        {t(`abnormal.${abnormal}`)}
                      </Badge>
                    )}
                    {point.critical && <CriticalBadge />}
                    {inConflict && <SyncBadge state="conflict" />}
                  </span>
                  <div className="muted small">{usageText(use, { unit, perDay }, t)}</div>
                </td>
                <td>
                  {rangeText(normal)}
                  {rateLimits && (
                    <div>{t('meter.aDay', { amount: amountText(rateLimits, unit) })}</div>
                  )}
                </td>
                <td>{byName}</td>
              </tr>
            );
          })}
      </Table>
      {points.length > shown && (
        <Button onClick={() => setShown(shown + PAGE_ROWS)}>{t('common.more')}</Button>
      )}
    </>
  );
}
