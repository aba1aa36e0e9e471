import {
  Ban,
  CircleCheck,
  CircleDashed,
  Copy,
  Hourglass,
  PackageCheck,
  Search,
  SearchX,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { taskNeed } from '../../../shared/inbox/rule.ts';
import {
  type Authorisation,
  activeAuthorisation,
  type TaskDetail,
} from '../../../shared/tasks/api.ts';
import { Badge } from '../../ui/notice.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import type { ListedProps } from '../shell/loaded.tsx';
import { ListTable } from '../shell/table.tsx';

const END_ICONS = { CHECKED: CircleCheck, NO_PART_FOUND: SearchX, CANCELLED: Ban };

export function TaskBadge({ detail }: { detail: TaskDetail }): ReactNode {
  const t = useWords();
  const { status } = detail.task;
  const need = taskNeed(detail, useNow());
  const active = activeAuthorisation(detail);
  if (need)
    return (
      <Badge tone="warn" icon={TriangleAlert}>
        {t(`inbox.reason.${need.reason}`)}
      </Badge>
    );
  switch (status) {
    case 'OPEN':
      return <Badge icon={CircleDashed}>{active ? t('orders.forNext') : t('tasks.untaken')}</Badge>;
    case 'CLAIMED':
      return <Badge icon={Search}>{t('tasks.choosing')}</Badge>;
    case 'WAITING_CONFIRMATION':
      return active?.status === 'ACKNOWLEDGED' ? (
        <Badge tone="info" icon={PackageCheck}>
          {t('tasks.authorised')}
        </Badge>
      ) : (
        <Badge tone="info" icon={Hourglass}>
          {t(`orders.delivery.${active?.status ?? 'PENDING_DELIVERY'}`)}
        </Badge>
      );
    default:
      return <Badge icon={END_ICONS[status]}>{t(`tasks.status.${status}`)}</Badge>;
  }
}

export function Order({ order: { candidate, quantity } }: { order: Authorisation }): ReactNode {
  const t = useWords();
  return (
    <div className="stack tight">
      {candidate.title}
      <span className="muted small">
        {t('tasks.wanted', { sku: candidate.sku, quantity })} · {candidate.price}
      </span>
    </div>
  );
}

function TaskRow({ detail }: { detail: TaskDetail }): ReactNode {
  const t = useWords();
  const { id, sku, quantity, finding } = detail.task;
  const order = activeAuthorisation(detail);
  return (
    <tr>
      <td>
        <div className="stack tight">
          <Link href={`/tasks/${id}`}>{t('tasks.wanted', { sku, quantity })}</Link>
          <span className="muted small">{finding.title}</span>
        </div>
      </td>
      <td>
        <div className="row">
          <TaskBadge detail={detail} />
          {detail.duplicates.length > 0 && (
            <Badge tone="warn" icon={Copy}>
              {t('orders.duplicate')}
            </Badge>
          )}
        </div>
      </td>
      <td>{order && <Order order={order} />}</td>
    </tr>
  );
}

export function TaskTable(list: Omit<ListedProps<TaskDetail>, 'children'>): ReactNode {
  return (
    <ListTable
      {...list}
      columns={['orders.wanted', 'term.status', 'orders.order']}
      row={(detail) => <TaskRow key={detail.task.id} detail={detail} />}
    />
  );
}
