import type { ReactNode } from 'react';
import type { Authorisation } from '../../../shared/tasks/api.ts';
import type { Label } from '../../../shared/words/words.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { Table } from '../shell/table.tsx';
import { Order } from './task-table.tsx';

function Step({ atMs, children }: { atMs: number | null; children?: ReactNode }): ReactNode {
  const { dateTime } = useTimeText();
  if (atMs === null) return <td className="muted">—</td>;
  return (
    <td>
      <div className="stack tight">
        {dateTime(atMs)}
        <span className="muted small">{children}</span>
      </div>
    </td>
  );
}

/** Each command from pending to delivered to acknowledged. */
export function Authorisations({ all }: { all: Authorisation[] }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const columns: Label[] = [
    'orders.order',
    'orders.authorisedAt',
    'orders.delivery.DELIVERED',
    'orders.delivery.ACKNOWLEDGED',
    'orders.withdrawn',
  ];
  return (
    <section className="stack">
      <h2>{t('orders.commands')}</h2>
      <Table columns={columns}>
        {all.map((each) => (
          <tr key={each.id}>
            <td>
              <Order order={each} />
            </td>
            <Step atMs={each.authorisedAtMs}>{each.authorisedBy}</Step>
            <Step atMs={each.deliveredAtMs}>
              {t('orders.attempts', {
                count: each.deliveries,
                when: dateTime(each.lastDeliveredAtMs ?? 0),
              })}
            </Step>
            <Step atMs={each.acknowledgedAtMs} />
            <Step atMs={each.withdrawnAtMs} />
          </tr>
        ))}
      </Table>
    </section>
  );
}
