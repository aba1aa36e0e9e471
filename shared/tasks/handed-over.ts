import type { Handover } from '../handover/handover.ts';
import { trustedTimeMs } from '../sync/stamp.ts';
import type { Task } from './task.ts';

/** Who took over the shift from an order's holder, and when. */
export interface HandedOver {
  to: string;
  atMs: number;
}

/**
 * Set if the holder of a delivered order has gone off shift with it, so that it needs a release (C13).
 * That ends when they take a shift over again, and does not begin while a supervisor chooses to wait.
 */
export function handedOver(
  { order, execution }: Task,
  handovers: readonly Pick<Handover, 'from' | 'acknowledged'>[],
  nowMs: number,
): HandedOver | undefined {
  if (order?.state !== 'delivered' || nowMs < (order.waitUntilMs ?? 0)) return undefined;
  const holderId = execution?.operator.id;
  const [last] = handovers
    .flatMap(({ from, acknowledged }) =>
      acknowledged && (from.id === holderId || acknowledged.by.id === holderId)
        ? { to: acknowledged.by, atMs: trustedTimeMs(acknowledged) }
        : [],
    )
    .sort((a, b) => b.atMs - a.atMs);
  if (!last || last.to.id === holderId || last.atMs < order.sinceMs) return undefined;
  return { to: last.to.name, atMs: last.atMs };
}
