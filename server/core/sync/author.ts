import type { SyncRequest } from '../../../shared/protocol/request.ts';
import type { RequestTime } from '../../../shared/sync/clock.ts';
import type { Refusal } from '../../../shared/sync/kind.ts';
import type { Paper, Stamp } from '../../../shared/sync/stamp.ts';

/** What the log keeps of who made a request and when. */
export interface Author extends Pick<Stamp, 'by' | 'tablet' | 'flags'> {
  /** These two are left out where the request's own time stands. */
  time?: RequestTime;
  callOffsetMs?: number;
}

export type AuthorOf = (request: SyncRequest) => Author | Refusal;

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
