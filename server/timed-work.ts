import { createDeliveryWork } from './alerts/delivery.ts';
import { silentTabletsWork } from './alerts/silent-tablets.ts';
import { onSteadyClock } from './clock/steady-clock.ts';
import type { AppDeps } from './http/route.ts';
import type { TimedWork } from './platform/timed-work.ts';
import { missedRoundsWork } from './schedules/missed.ts';

export const TIMED_WORK: TimedWork<AppDeps>[] = [
  onSteadyClock(missedRoundsWork),
  onSteadyClock(silentTabletsWork),
  createDeliveryWork(),
];
