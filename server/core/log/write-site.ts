import { eq } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { addRows } from '../../platform/many-rows.ts';
import { type SiteRow, sites } from '../sites/tables.ts';
import { type Head, hashEvent } from './chain.ts';
import { type LogEvent, log } from './tables.ts';

export interface Actor {
  kind: LogEvent['actorKind'];
  id: string;
  name: string;
}

export const SYSTEM: Actor = { kind: 'system', id: 'system', name: 'ShiftCheck' };

export interface NewEvent {
  /** `thing.happened`, or `request.kind` for a receipt. */
  type: string;
  subject?: string;
  /** Never a secret: the log is shown to auditors and cannot be edited. */
  data?: object;
  receipt?: Pick<LogEvent, 'requestId' | 'requestSha256' | 'request' | 'outcome'>;
}

export interface SiteWrite {
  tx: Db;
  site: SiteRow;
  actor: Actor;
  nowMs: number;
  newId(): string;
  head(): Head;
  /** This write's events so far. They reach the table only at its end. */
  appended(): LogEvent[];
  /**
   * Gives the event's `seq`, which the rows it changes must carry for tablets to pull them. One
   * event changes at most one row of each type, so a page can end after any `seq`.
   */
  append(event: NewEvent): number;
}

/** The one way to write a site's data: under its lock, and with its log, in one transaction (S1). */
export function writeSite<T>(
  deps: Deps,
  siteId: string,
  actor: Actor,
  work: (write: SiteWrite) => Promise<T>,
): Promise<T> {
  return deps.db.transaction(async (tx) => {
    const [site] = await tx.select().from(sites).where(eq(sites.id, siteId)).for('no key update');
    if (!site) throw new Problem('not_found');

    const nowMs = deps.now();
    const events: LogEvent[] = [];
    let head: Head = { seq: site.headSeq, hash: site.headHash };

    function append({ type, subject, data = {}, receipt }: NewEvent): number {
      const event = {
        siteId,
        seq: head.seq + 1,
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
      event.hash = hashEvent(head.hash, event);
      events.push(event);
      head = { seq: event.seq, hash: event.hash };
      return head.seq;
    }

    const result = await work({
      tx,
      site,
      actor,
      nowMs,
      newId: deps.newId,
      head: () => head,
      appended: () => events,
      append,
    });
    if (events.length > 0) {
      await addRows(tx, log, events);
      // Two servers' clocks differ by a little, and that is no setting back.
      const wentBack = nowMs < site.headAtMs - MINUTE_MS;
      const setBackSeqs = wentBack ? [...site.setBackSeqs, site.headSeq] : undefined;
      await tx
        .update(sites)
        .set({ headSeq: head.seq, headHash: head.hash, headAtMs: nowMs, setBackSeqs })
        .where(eq(sites.id, siteId));
    }
    return result;
  });
}
