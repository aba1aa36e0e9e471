import { eq } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import type { TypedEvent } from '../../../shared/events/catalogue.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { addRows } from '../../platform/many-rows.ts';
import { SET_BACK_MS, type SiteRow, sites } from '../sites/tables.ts';
import { type Head, hashEvent } from './chain.ts';
import { type RowDigests, withDigests } from './row-digests.ts';
import { type SiteRows, siteRows } from './site-rows.ts';
import { type LogEvent, log } from './tables.ts';

export interface Actor {
  kind: LogEvent['actorKind'];
  id: string;
  name: string;
}

export const SYSTEM: Actor = { kind: 'system', id: 'system', name: 'ShiftCheck' };

export type NewEvent = TypedEvent & {
  subject?: string;
  receipt?: Pick<LogEvent, 'requestId' | 'requestSha256' | 'request' | 'outcome'>;
};

export interface SiteWrite extends SiteRows {
  /** For reading, and for writing only what `unlogged.ts` lists. */
  tx: Db;
  site: SiteRow;
  actor: Actor;
  nowMs: number;
  newId(): string;
  head(): Head;
  /** This write's events so far. They reach the table only at its end. */
  appended(): LogEvent[];
  /**
   * Gives the event's `seq`. The rows that it changes carry that, so that tablets pull them. One
   * event changes at most one row of each type, so a page can end after any `seq`.
   */
  append(event: NewEvent): number;
  /** Adds them to the latest event. Writing a row does this by itself. */
  addDigests(digests: RowDigests): void;
}

type WriteDeps = Pick<Deps, 'db' | 'now' | 'newId' | 'queueWrite'>;

function inTurn<T>(deps: WriteDeps, siteId: string, work: (tx: Db) => Promise<T>): Promise<T> {
  const begin = (): Promise<T> => deps.db.transaction(work);
  return deps.queueWrite?.(siteId, begin) ?? begin();
}

/** The one way to write a site's data: under its lock, and with its log, in one transaction (S1). */
export function writeSite<T>(
  deps: WriteDeps,
  siteId: string,
  actor: Actor,
  work: (write: SiteWrite) => Promise<T>,
): Promise<T> {
  return inTurn(deps, siteId, async (tx) => {
    const [site] = await tx.select().from(sites).where(eq(sites.id, siteId)).for('no key update');
    if (!site) throw new Problem('not_found');

    const nowMs = deps.now();
    const events: LogEvent[] = [];
    const start: Head = { seq: site.headSeq, hash: site.headHash };
    const head = (): Head => events.at(-1) ?? start;

    function append({ type, subject, data = {}, receipt }: NewEvent): number {
      const event = {
        siteId,
        seq: head().seq + 1,
        atMs: nowMs,
        type,
        actorKind: actor.kind,
        actorId: actor.id,
        actorName: actor.name,
        subject: subject ?? null,
        data: JSON.stringify(data),
        requestId: receipt?.requestId ?? null,
        requestSha256: receipt?.requestSha256 ?? null,
        request: receipt?.request ?? null,
        outcome: receipt?.outcome ?? null,
        hash: '',
      };
      event.hash = hashEvent(head().hash, event);
      events.push(event);
      return event.seq;
    }

    function addDigests(digests: RowDigests): void {
      const latest = events.at(-1);
      if (!latest) throw new Error(`${Object.keys(digests)[0]} was written before any event`);
      latest.data = withDigests(latest.data, digests);
      latest.hash = hashEvent((events.at(-2) ?? start).hash, latest);
    }

    const result = await work({
      tx,
      site,
      actor,
      nowMs,
      newId: deps.newId,
      head,
      appended: () => events,
      append,
      addDigests,
      ...siteRows(tx, site, { head, addDigests }),
    });
    if (events.length > 0) {
      await addRows(tx, log, events);
      const wentBack = nowMs < site.headAtMs - SET_BACK_MS;
      const setBackSeqs = wentBack ? [...site.setBackSeqs, site.headSeq] : undefined;
      await tx
        .update(sites)
        .set({ headSeq: head().seq, headHash: head().hash, headAtMs: nowMs, setBackSeqs })
        .where(eq(sites.id, siteId));
    }
    return result;
  });
}
