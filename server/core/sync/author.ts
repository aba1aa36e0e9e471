import type { SyncRequest } from '../../../shared/protocol/request.ts';
import type { RequestTime } from '../../../shared/sync/clock.ts';
import type { Refusal } from '../../../shared/sync/kind.ts';
import type { Paper, Stamp } from '../../../shared/sync/stamp.ts';

/** What the log keeps of who made a request and when. */
export interface Author extends Pick<Stamp, 'by' | 'tablet' | 'flags'> {
  /** These two are left out where the request's own time stands. */
  time?: RequestTime;
  callOffsetMs?: number;
  /** The checklist version that it is judged on, where that is not the number that it names (R3). */
  onVersion?: { version: number; digest: string };
}

/** The request cannot be judged until the server has these (R4). */
export interface Waiting {
  needs: string[];
}

export type AuthorOf = (request: SyncRequest) => Author | Refusal | Waiting;

export function paperOf({ body }: SyncRequest): Paper | undefined {
  return 'paper' in body ? body.paper : undefined;
}

export function stampFor(
  request: SyncRequest,
  { by, tablet, flags, time }: Author,
  seq: number,
  receivedAtMs: number,
): Stamp {
  const { requestId, createdAtMs } = request;
  return {
    requestId,
    seq,
    by,
    tablet,
    flags,
    atMs: time && !time.doubted ? time.atMs : createdAtMs,
    placedAtMs: time?.doubted ? time.atMs : undefined,
    receivedAtMs,
    paper: paperOf(request),
  };
}
