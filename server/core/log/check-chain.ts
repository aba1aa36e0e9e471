import { and, eq, gt, lte, type SQL } from 'drizzle-orm';
import type { Db } from '../../platform/database.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { type Head, hashEvent } from './chain.ts';
import { readPage } from './read-page.ts';
import { type LogEvent, log } from './tables.ts';

const PAGE_EVENTS = 2000;

export const BEFORE_FIRST: Head = { seq: 0, hash: '' };

/** An event at which the log is not what was written. */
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

function missing(seq: number, lastSeq: number): Fault {
  return { seq, what: seq === lastSeq ? 'is missing' : `is missing, as are all up to ${lastSeq}` };
}

/** Each place where the events fail to lead from `start` to `end` as they were written (S10). */
export async function* chainFaults(
  events: AsyncIterable<LogEvent>,
  start: Head,
  end: Head,
): AsyncGenerator<Fault, undefined> {
  let head = start;
  /** What the last event's hash should be. Where that alone was altered, the next follows from this. */
  let rightHash = start.hash;
  for await (const event of events) {
    const { seq, request } = event;
    if (!(seq > head.seq)) {
      yield { seq, what: 'is out of place' };
      continue;
    }
    const afterGap = seq > head.seq + 1;
    if (afterGap) yield missing(head.seq + 1, seq - 1);
    const hash = hashEvent(head.hash, event);
    if (!afterGap && event.hash !== hash && event.hash !== hashEvent(rightHash, event)) {
      yield { seq, what: 'has been altered' };
    } else if ((request === null ? null : sha256Sync(request)) !== event.requestSha256) {
      yield { seq, what: 'holds a request that has been altered' };
    } else if (seq > end.seq) {
      yield { seq, what: 'lies beyond the recorded end of the log' };
    }
    [head, rightHash] = [event, hash];
  }
  if (head.seq < end.seq) yield missing(head.seq + 1, end.seq);
  else if (head.seq === end.seq && head.hash !== end.hash) {
    yield { seq: end.seq, what: 'is not the recorded end of the log' };
  }
}
