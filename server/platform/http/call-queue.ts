import pLimit from 'p-limit';
import { Problem } from '../../../shared/api/problems.ts';

/** A few more than the database has connections, so that none of those is idle. */
export const CALLS_AT_ONCE = 16;

export type QueueCall = <T>(hungUp: AbortSignal, work: () => Promise<T>) => Promise<T>;

/**
 * When a whole fleet reconnects, calls wait here as bytes, first come first served. Begun all at
 * once, each would hold megabytes, and all would end together, after their tablets had given up.
 */
export function createCallQueue(): QueueCall {
  const limit = pLimit(CALLS_AT_ONCE);
  return (hungUp, work) =>
    limit(() => {
      if (hungUp.aborted) throw new Problem('malformed', 'The caller hung up before its turn.');
      return work();
    });
}
