import { onVersion } from '../../../shared/answers/round-ref.ts';
import type { ReceiptType } from '../../../shared/events/catalogue.ts';
import { kindNeed } from '../../../shared/protocol/needs.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import type { Refusal } from '../../../shared/sync/kind.ts';
import type { Receipt, Verdict } from '../../../shared/sync/receipt.ts';
import { storable } from '../../../shared/text.ts';
import type { LogEvent } from '../log/tables.ts';
import type { NewEvent, SiteWrite } from '../log/write-site.ts';
import type { Arrival } from './arrival.ts';
import { type Author, type AuthorOf, stampFor, type Waiting } from './author.ts';
import type { Handler, Pending } from './handler.ts';
import type { Origin } from './origin.ts';
import { storedReceipts } from './receipts.ts';
import type { Stores } from './row-batch.ts';
import { runRequests } from './run-requests.ts';

/** What the features bring to taking requests in. */
export interface Intake {
  stores: Stores;
  /** Confirms are nearly all of the traffic, and have a path of their own. */
  handleConfirms: Handler<'confirm'>;
  authorship(write: SiteWrite, origin: Origin, requests: SyncRequest[]): Promise<AuthorOf>;
  /** Tells someone of the events that reject requests. */
  noticeRejections(write: SiteWrite, events: LogEvent[]): Promise<void>;
}

/** Requests that follow each other, and either are all confirms or hold none. */
interface Run {
  confirms: boolean;
  requests: Pending[];
}

export interface Submitted {
  /** In the order of the requests. One that waits has none. */
  receipts: Receipt[];
  waiting: (Waiting & { arrival: Arrival })[];
}

/** Gives each request that can be judged its one receipt: the stored one if it has come before (S2). */
export async function submit(
  { stores, handleConfirms, authorship, noticeRejections }: Intake,
  write: SiteWrite,
  origin: Origin,
  arrivals: Arrival[],
): Promise<Submitted> {
  const stored = await storedReceipts(
    write.tx,
    write.site.id,
    arrivals.map((each) => each.requestId),
  );
  // A request's hash covers its id, so the hash alone tells a repeat.
  const receipts = new Map(stored.map((receipt) => [receipt.sha256, receipt]));
  const knownHashes = new Set(receipts.keys());
  const knownIds = new Set(origin.again ? [] : stored.map((receipt) => receipt.requestId));
  const waiting = new Map<string, Submitted['waiting'][number]>();
  const requests = arrivals.flatMap(({ parsed }) => ('request' in parsed ? parsed.request : []));
  const authorOf = await authorship(write, origin, requests);

  // Object.assign, here and below, is several times quicker in V8 than a leading spread.
  function record(
    arrival: Arrival,
    verdict: Verdict,
    type: ReceiptType | 'request.rejected',
    subject: string | undefined,
    facts: Partial<Author>,
  ): void {
    const { requestId, sha256, text } = arrival;
    const { outcome, ...particulars } = verdict;
    const receipt = { requestId, requestSha256: sha256, request: text, outcome };
    const seq = write.append({
      type,
      subject,
      data: Object.assign({}, facts, particulars),
      receipt,
    } as NewEvent);
    receipts.set(sha256, { requestId, sha256, seq, time: facts.time, ...verdict });
  }

  function admit(arrival: Arrival): Pending | undefined {
    const wait = (needs: string[]): undefined =>
      void waiting.set(arrival.sha256, { arrival, needs });
    const reject = ({ reason, detail }: Refusal): undefined => {
      // Its first rejection stands, and it can be tried once more.
      if (origin.again) return wait([]);
      record(arrival, { outcome: 'rejected', reason, detail }, 'request.rejected', undefined, {
        tablet: origin.tablet,
      });
    };
    const { parsed, requestId, text } = arrival;
    if ('reason' in parsed) {
      // A newer server will know it. Only a tablet keeps a request until then (R4).
      if (origin.tablet && parsed.reason === 'unknown_kind')
        return wait([kindNeed(storable(JSON.parse(text).kind))]);
      return origin.isNewer ? wait([]) : reject(parsed);
    }
    if (knownIds.has(requestId))
      return reject({ reason: 'id_reused', detail: 'Another request has this id.' });

    const author = authorOf(parsed.request);
    if ('needs' in author) return wait(author.needs);
    if ('reason' in author) return reject(author);
    const request = author.onVersion ? onVersion(parsed.request, author.onVersion) : parsed.request;
    return {
      request,
      stamp: () => stampFor(request, author, write.head().seq + 1, write.nowMs),
      settle: (verdict, subject, facts) =>
        record(
          arrival,
          verdict,
          `request.${request.kind}`,
          subject,
          Object.assign({}, author, facts),
        ),
      reject,
    };
  }

  const eventsBefore = write.appended().length;
  const runs: Run[] = [];
  for (const arrival of arrivals) {
    if (knownHashes.has(arrival.sha256)) continue;
    const pending = admit(arrival);
    knownHashes.add(arrival.sha256);
    knownIds.add(arrival.requestId);
    if (!pending) continue;

    const confirms = pending.request.kind === 'confirm';
    const last = runs.at(-1);
    if (last?.confirms === confirms) last.requests.push(pending);
    else runs.push({ confirms, requests: [pending] });
  }
  for (const { confirms, requests } of runs) {
    if (confirms) await handleConfirms(write, requests as Pending<'confirm'>[]);
    else await runRequests(write, stores, requests);
  }
  const events = write.appended().slice(eventsBefore);
  await noticeRejections(
    write,
    events.filter(({ outcome }) => outcome === 'rejected'),
  );

  const judged = arrivals.filter(({ sha256 }) => !waiting.has(sha256));
  return {
    receipts: judged.map(({ sha256, sentId }) => {
      const receipt = receipts.get(sha256);
      if (!receipt) throw new Error(`A handler left request ${sentId} without a verdict`);
      return { ...receipt, requestId: sentId };
    }),
    waiting: [...waiting.values()],
  };
}
