import type { RequestTime } from '../../../shared/sync/clock.ts';

/** Where a batch was made. Without a tablet, it is the console user's own work. */
export interface Origin {
  tablet?: { id: string; name: string };
  /** It comes from a file that the tablet saved. */
  fromFile?: boolean;
  /** These were rejected for lack of something, and are being tried again under their own ids (R8). */
  again?: boolean;
  /** The tablet speaks a newer protocol than this server. */
  isNewer?: boolean;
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
