import pLimit from 'p-limit';
import { Problem } from '../../../shared/api/problems.ts';
import { createLanes } from '../lanes.ts';

/** A few more than the database has connections, so that none of those is idle. */
export const CALLS_AT_ONCE = 16;
/** Under half of those connections, so that a lane that is stuck leaves most to the others. */
export const CALLS_IN_A_LANE = 4;

export type QueueCall = <T>(
  hungUp: AbortSignal,
  work: () => Promise<T>,
  lane: string,
) => Promise<T>;

/**
 * When a whole fleet reconnects, calls wait here as bytes. Begun all at once, each would hold
 * megabytes, and all would end together, after their tablets had given up. A call waits first in its
 * own lane, so one lane's backlog is never ahead of another's call.
 */
export function createCallQueue(): QueueCall {
  const inLane = createLanes(CALLS_IN_A_LANE);
  const limit = pLimit(CALLS_AT_ONCE);
  return (hungUp, work, lane) =>
    inLane(lane, () =>
      limit(() => {
        if (hungUp.aborted) throw new Problem('malformed', 'The caller hung up before its turn.');
        return work();
      }),
    );
}
