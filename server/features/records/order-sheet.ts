import { MAX_SHEET_TASKS } from '../../../shared/records/api.ts';
import type { Authorisation, TaskDetail } from '../../../shared/tasks/api.ts';
import { mismatchText } from '../../../shared/tasks/mismatch-text.ts';
import { checksOf } from '../../../shared/tasks/same-part.ts';
import { wordsIn } from '../../core/words.ts';
import { inSnapshot } from '../../platform/database.ts';
import { orderedTasks } from '../tasks/details.ts';
import { ORDER_COLUMNS, orderFacts, orderState, ordersOf } from '../tasks/order-lines.ts';
import type { Scope } from './scope.ts';
import { heads } from './sheet-parts.ts';
import { siteClock } from './site-clock.ts';
import type { Cell, Sheet } from './workbook.ts';

/** Purchasing's list. A withdrawn order stays on it, since it may have been placed already. */
export async function orderSheet({ db: pool, site, lang, nowMs }: Scope): Promise<Sheet> {
  const t = wordsIn(lang);
  const { date } = siteClock(site.timeZone);
  const details = await inSnapshot(pool, (db) =>
    orderedTasks({ db, siteId: site.id, nowMs }, MAX_SHEET_TASKS + 1),
  );

  function remarks({ task, duplicates }: TaskDetail, order: Authorisation): string {
    const { outcome } = task;
    const cancelled = outcome?.kind === 'cancelled' && outcome.atMs === order.withdrawnAtMs;
    const lines = [
      ...checksOf(task, order.candidate).map((check) => [mismatchText(check, t), check.note]),
      cancelled ? [t('tasks.outcome.cancelled', { by: outcome.by }), outcome.note] : [],
      order.withdrawnAtMs === null && duplicates.length > 0 ? [t('tasks.warning.duplicate')] : [],
    ];
    return lines.flat().filter(Boolean).join('\n');
  }

  function line(detail: TaskDetail, order: Authorisation): Cell[] {
    const { version, authorisedAtMs, withdrawnAtMs } = order;
    const look = withdrawnAtMs === null ? undefined : 'abnormal';
    return [
      ...[detail.task.id, version],
      { value: t(orderState(detail, order)), look },
      ...orderFacts(detail, order),
      date(authorisedAtMs),
      withdrawnAtMs === null ? null : date(withdrawnAtMs),
      remarks(detail, order),
    ];
  }

  const names = [...ORDER_COLUMNS, 'orders.column.withdrawnAt', 'orders.column.remarks'] as const;
  const lines = details
    .slice(0, MAX_SHEET_TASKS)
    .flatMap((detail) => ordersOf(detail).map((order) => line(detail, order)));
  if (details.length > MAX_SHEET_TASKS)
    lines.push([{ value: t('orders.sheetCut', { count: MAX_SHEET_TASKS }), look: 'caption' }]);
  return {
    name: t('orders.sheet'),
    rows: [heads(names.map((name) => t(name))), ...lines],
    widths: [22, 9, 20, 26, 18, 10, 12, 18, 26, 18, 17, 17, 40],
    frozen: [1, 0],
  };
}
