import type { SyncRequest } from '../../../shared/protocol/request.ts';
import { DRIFT_MS, type RequestTime, timeOfRequest } from '../../../shared/sync/clock.ts';
import { DAY_MS } from '../../../shared/time.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Origin } from '../../core/sync/origin.ts';
import { lastClockJumpMs } from '../devices/devices.ts';
import { hasClockGoneBack } from './steady-clock.ts';

/** How long before its site was made the work of a lost site can be (R5). */
const LOST_SITE_MS = 365 * DAY_MS;

/** Says when each request was made (C2). It reads only what these requests make it need. */
export async function timing(
  { tx, site, nowMs }: SiteWrite,
  { tablet, clockOffsetMs, times }: Origin,
  requests: SyncRequest[],
): Promise<(request: SyncRequest, isUnproved: boolean) => RequestTime> {
  const unsealed = requests.some((request) => request.clockOffsetMs === undefined);
  const ahead = requests.some(({ createdAtMs }) => createdAtMs > nowMs + DRIFT_MS);
  const facts = {
    callOffsetMs: clockOffsetMs,
    jumpedAtMs:
      tablet && unsealed && clockOffsetMs !== undefined
        ? await lastClockJumpMs(tx, site.id, tablet.id, clockOffsetMs)
        : undefined,
    // A paper round can be older than its site; a tablet's work cannot.
    earliestMs: tablet ? site.createdAtMs : -Infinity,
    latestMs: ahead && (await hasClockGoneBack(tx, nowMs)) ? Infinity : nowMs,
    receivedAtMs: nowMs,
  };
  const ofLostSite = { ...facts, earliestMs: facts.earliestMs - LOST_SITE_MS };
  return (request, isUnproved) =>
    timeOfRequest(request, isUnproved ? ofLostSite : facts, times?.[request.requestId]);
}
