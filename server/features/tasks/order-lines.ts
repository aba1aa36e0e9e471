import type { Authorisation, TaskDetail } from '../../../shared/tasks/api.ts';
import type { Label } from '../../../shared/words/words.ts';

/** The columns that both exports begin with. Programs read the CSV's, so they do not change. */
export const ORDER_COLUMNS: Label[] = [
  'orders.column.task',
  'term.version',
  'term.state',
  'orders.column.part',
  'tasks.candidate.sku',
  'tasks.quantity',
  'tasks.candidate.price',
  'tasks.wantedSku',
  'findings.finding',
  'orders.column.authorisedBy',
  'orders.column.authorisedAt',
];

export function orderState({ task }: TaskDetail, { withdrawnAtMs }: Authorisation): Label {
  if (withdrawnAtMs !== null) return 'orders.withdrawn';
  if (task.restored) return 'orders.state.restored';
  return task.status === 'CHECKED' ? 'orders.state.checked' : 'orders.state.unchecked';
}

/** A line's cells from the part to whoever authorised it. */
export function orderFacts({ task }: TaskDetail, order: Authorisation): (string | number)[] {
  const { candidate, quantity, authorisedBy } = order;
  const { title, sku, price } = candidate;
  return [title, sku, quantity, price, task.sku, task.finding.title, authorisedBy];
}

/**
 * A task's orders as purchasing knows them, newest first. One that a release passed on to the next
 * shift is left out: shown as withdrawn, it would be cancelled though it still stands.
 */
export function ordersOf({ authorisations }: TaskDetail): Authorisation[] {
  return authorisations.filter(({ candidate, quantity, withdrawnAtMs }, index) => {
    const next = authorisations[index - 1];
    const isSame = next?.candidate.key === candidate.key && next.quantity === quantity;
    return !(isSame && next.authorisedAtMs === withdrawnAtMs);
  });
}
