import { and, eq, sql } from 'drizzle-orm';
import { MAX_SEEN } from '../../../shared/answers/answer.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import { DRIFT_MS } from '../../../shared/sync/clock.ts';
import { LACKS } from '../../../shared/sync/receipt.ts';
import { readPages } from '../../core/log/check-chain.ts';
import { dataOf, requestOf } from '../../core/log/read-events.ts';
import { type LogEvent, log } from '../../core/log/tables.ts';
import { type SiteWrite, SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import { arrive } from '../../core/sync/arrival.ts';
import { storedReceipts } from '../../core/sync/receipts.ts';
import { rejectionNoticeId } from '../../features/notices/rejections.ts';
import { dropNotice } from '../../features/notices/store.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { uuidFrom } from '../../platform/secrets.ts';
import { takeIn } from './take-in.ts';

// A request that was rejected for lack of its operator or its checklist version is applied once the site
// has them, as a new event under the same id (R8).

const LACKED = sql`outcome = 'rejected' and data ~ ${`"reason":"(${LACKS.join('|')})"`}`;

/** In 0.1.0 a supervisor could file such a confirm by hand, which gave it this id. */
function filingId(requestId: string): string {
  return uuidFrom(`files ${requestId}`);
}

/** For each of these requests that has been applied: the id under which it was. */
export async function appliedAs(
  db: Db,
  siteId: string,
  requestIds: string[],
): Promise<Map<string, string>> {
  const receipts = await storedReceipts(db, siteId, [...requestIds, ...requestIds.map(filingId)]);
  const applied = new Set(
    receipts.flatMap(({ outcome, requestId }) => (outcome === 'rejected' ? [] : requestId)),
  );
  return new Map(
    requestIds.flatMap((id) => {
      const as = [id, filingId(id)].find((each) => applied.has(each));
      return as ? [[id, as]] : [];
    }),
  );
}

/** Its hash must differ from the rejected one's, and what it saw may have been filed. */
function secondTry(event: LogEvent, request: SyncRequest, applied: Map<string, string>): unknown {
  const sent = { ...JSON.parse(event.request ?? ''), again: event.seq };
  if (request.kind !== 'confirm') return sent;
  const seen = new Set(request.body.seen.flatMap((id) => [id, applied.get(id) ?? id]));
  return { ...sent, body: { ...sent.body, seen: [...seen].slice(-MAX_SEEN) } };
}

async function tryEvents(write: SiteWrite, events: LogEvent[]): Promise<void> {
  const requests = events.flatMap((event) => {
    const [request, { tablet }] = [requestOf(event), dataOf<'request.rejected'>(event)];
    return request && tablet ? { event, request, tablet } : [];
  });
  const ids = requests.flatMap(({ request }) => [
    request.requestId,
    ...(request.kind === 'confirm' ? request.body.seen : []),
  ]);
  const applied = await appliedAs(write.tx, write.site.id, ids);
  const left = requests.filter(({ request }) => !applied.has(request.requestId));
  const byTablet = new Map(left.map(({ tablet }) => [tablet.id, tablet]));
  for (const tablet of byTablet.values()) {
    const own = left.filter((each) => each.tablet.id === tablet.id);
    // Nothing was made after it first arrived.
    const late = own.filter(({ event, request }) => request.createdAtMs > event.atMs + DRIFT_MS);
    const times = Object.fromEntries(
      late.map(({ event, request }) => [request.requestId, { atMs: event.atMs, doubted: true }]),
    );
    const arrivals = own.map(({ event, request }) => arrive(secondTry(event, request, applied)));
    await takeIn(write, { tablet, times, again: true }, arrivals);
  }
  const accepted = write.appended().filter(({ outcome }) => outcome && outcome !== 'rejected');
  const mended = new Set(accepted.map(({ requestId }) => requestId));
  for (const { event, request } of requests)
    if (mended.has(request.requestId) || applied.has(request.requestId))
      await dropNotice(write, rejectionNoticeId(event));
}

export async function tryRejectedAgain(deps: Deps, siteId: string): Promise<void> {
  for await (const events of readPages(deps.db, and(eq(log.siteId, siteId), LACKED)))
    if (events.length > 0)
      await writeSite(deps, siteId, SYSTEM, (write) => tryEvents(write, events));
}

/** For each start, since an upgrade may have come before it. */
export async function tryAllRejectedAgain(deps: Deps): Promise<void> {
  for (const { id } of await deps.db.select({ id: sites.id }).from(sites)) {
    await tryRejectedAgain(deps, id).catch((error: unknown) =>
      deps.logger.error({ err: error, siteId: id }, 'rejected requests could not be tried again'),
    );
  }
}
