import { and, eq, gt, lte, type SQL } from 'drizzle-orm';
import type { Db } from '../../platform/database.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { type Head, hashEvent } from './chain.ts';
import { readPage } from './read-page.ts';
import { type LogEvent, log } from './tables.ts';

const PAGE_EVENTS = 2000;

export const BEFORE_FIRST: Head = { seq: 0, hash: '' };

/** The first event at which a record stops being what was written. */
export interface Fault {
  seq: number;
  what: string;
}

/** One site's events that match, oldest first. */
export async function* readPages(db: Db, where: SQL | undefined): AsyncGenerator<LogEvent[]> {
  for (let afterSeq: number | undefined = 0; afterSeq !== undefined; ) {
    const { events, more } = await readPage(db, and(where, gt(log.seq, afterSeq)), PAGE_EVENTS);
    yield events;
    afterSeq = more ? events.at(-1)?.seq : undefined;
  }
}

/** The events after `afterSeq` up to `throughSeq`, a page at a time. */
export async function* readLog(
  db: Db,
  siteId: string,
  afterSeq = 0,
  throughSeq?: number,
): AsyncGenerator<LogEvent> {
  const upTo = throughSeq === undefined ? undefined : lte(log.seq, throughSeq);
  const where = and(eq(log.siteId, siteId), gt(log.seq, afterSeq), upTo);
  for await (const events of readPages(db, where)) yield* events;
}

/** Checks that the events lead from `start` to `end` with none missing, added or altered (S10). */
export async function checkChain(
  events: AsyncIterable<LogEvent>,
  start: Head,
  end: Head,
): Promise<Fault | undefined> {
  let head = start;
  for await (const event of events) {
    const seq = head.seq + 1;
    if (event.seq !== seq) return { seq, what: 'is missing' };
    if (event.hash !== hashEvent(head.hash, event)) return { seq, what: 'has been altered' };
    if ((event.request === null ? null : sha256Sync(event.request)) !== event.requestSha256) {
      return { seq, what: 'holds a request that has been altered' };
    }
    if (seq > end.seq) return { seq, what: 'lies beyond the recorded end of the log' };
    head = event;
  }
  if (head.seq < end.seq) return { seq: head.seq + 1, what: 'is missing' };
  return head.hash === end.hash
    ? undefined
    : { seq: end.seq, what: 'is not the recorded end of the log' };
}
