import type { RequestTime } from '../../../shared/sync/clock.ts';

/** Where a batch was made. Without a tablet, it is the console user's own work. */
export interface Origin {
  tablet?: { id: string; name: string };
  /** How far the sender's clock was ahead of the server's as it sent. */
  clockOffsetMs?: number;
  /** By request id: the times that a server gave before it was restored (C3). */
  times?: Record<string, RequestTime>;
}

export function callOffsetMs(
  { sentAtMs }: { sentAtMs?: number },
  nowMs: number,
): number | undefined {
  return sentAtMs === undefined ? undefined : sentAtMs - nowMs;
}
