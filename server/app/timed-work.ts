import type { AppDeps } from '../core/api/route.ts';
import { createDeliveryWork } from '../features/alerts/delivery.ts';
import { escalationWork } from '../features/alerts/escalation.ts';
import { ownerMailWork } from '../features/alerts/owner-mail.ts';
import { serverTroublesWork } from '../features/alerts/server-troubles.ts';
import { silentTabletsWork } from '../features/alerts/silent-tablets.ts';
import { strandedOrdersWork } from '../features/alerts/stranded-orders.ts';
import { lapsedSubscriptionsWork } from '../features/alerts/subscriptions.ts';
import { onSteadyClock } from '../features/clock/steady-clock.ts';
import { overdueFindingsWork } from '../features/findings/overdue.ts';
import { missedRoundsWork } from '../features/windows/missed.ts';
import type { TimedWork } from '../platform/timed-work.ts';

export const TIMED_WORK: TimedWork<AppDeps>[] = [
  onSteadyClock(missedRoundsWork),
  onSteadyClock(silentTabletsWork),
  onSteadyClock(overdueFindingsWork),
  onSteadyClock(strandedOrdersWork),
  serverTroublesWork,
  lapsedSubscriptionsWork,
  ownerMailWork,
  escalationWork,
  createDeliveryWork(),
];
