import type { RequestKind, SyncRequest } from '../../../shared/protocol/request.ts';
import type { Refusal } from '../../../shared/sync/kind.ts';
import type { Verdict } from '../../../shared/sync/receipt.ts';
import type { Stamp } from '../../../shared/sync/stamp.ts';
import type { SiteWrite } from '../log/write-site.ts';

/** A well-formed, new request whose author is known. It must be settled or rejected, once. */
export interface Pending<Kind extends RequestKind = RequestKind> {
  request: SyncRequest<Kind>;
  /** Its `seq` is that of the next event, so take it just before settling. */
  stamp(): Stamp;
  /** Appends the receipt, with any `facts` that the request alone does not tell. */
  settle(verdict: Verdict, subject: string, facts?: object): void;
  /** Only for what can never apply. For a passing fault, throw: that gives no receipt (S3). */
  reject(refusal: Refusal): void;
}

/** Takes a run of requests that follow each other in a batch, so it can read and write in bulk. */
export type Handler<Kind extends RequestKind> = (
  write: SiteWrite,
  run: Pending<Kind>[],
) => Promise<void>;
