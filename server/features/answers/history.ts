import { and, eq, inArray, sql } from 'drizzle-orm';
import { answerKey, type ConfirmBody, confirmOf } from '../../../shared/answers/answer.ts';
import { creditsIn, type Made } from '../../../shared/answers/credits.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { dataOf, requestOf } from '../../core/log/read-events.ts';
import { type LogEvent, log } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { receiptOf, stampOf } from '../../core/sync/receipts.ts';
import type { Db } from '../../platform/database.ts';

const CONFIRM = 'request.confirm';

export interface LoggedConfirm extends Made {
  body: ConfirmBody;
  receipt: Receipt;
}

/** Takes a `request.confirm` event. */
export function loggedConfirm(event: LogEvent): LoggedConfirm {
  const request = requestOf(event);
  if (request?.kind !== 'confirm') throw new Error(`Event ${event.seq} holds no confirm`);
  const { body } = request;
  return {
    body,
    seen: body.seen,
    confirm: confirmOf(body, stampOf(event, request), dataOf<typeof CONFIRM>(event)),
    receipt: receiptOf(event),
  };
}

export interface HistoryQuery {
  siteId: string;
  roundIds: string[];
  /** Without these, every check. */
  checkIds?: string[];
}

/** Confirms as they were made, oldest first, by the key of their answer. */
export type Histories = Map<string, LoggedConfirm[]>;

function addTo(histories: Histories, events: LogEvent[]): Histories {
  for (const logged of events.map(loggedConfirm)) {
    const key = answerKey(logged.body.round.id, logged.body.checkId);
    const history = histories.get(key) ?? [];
    history.push(logged);
    histories.set(key, history);
  }
  return histories;
}

export async function readHistories(
  db: Db,
  { siteId, roundIds, checkIds }: HistoryQuery,
): Promise<Histories> {
  const events = await db
    .select()
    .from(log)
    .where(
      and(
        eq(log.siteId, siteId),
        inArray(log.subject, roundIds),
        eq(log.type, CONFIRM),
        checkIds && inArray(sql`${log.data}::json->>'checkId'`, checkIds),
      ),
    );
  return addTo(
    new Map(),
    events.sort((a, b) => a.seq - b.seq),
  );
}

/** The same, with the confirms that this write has taken and not yet stored. */
export async function historiesSoFar(write: SiteWrite, bodies: ConfirmBody[]): Promise<Histories> {
  const stored = await readHistories(write.tx, {
    siteId: write.site.id,
    roundIds: [...new Set(bodies.map(({ round }) => round.id))],
    checkIds: [...new Set(bodies.map(({ checkId }) => checkId))],
  });
  return addTo(
    stored,
    write.appended().filter(({ type }) => type === CONFIRM),
  );
}

/** Each confirm says which of its parts are another's (A1). */
export async function creditedHistories(db: Db, query: HistoryQuery): Promise<Histories> {
  const histories = await readHistories(db, query);
  for (const [key, history] of histories) {
    const credit = creditsIn(history);
    histories.set(
      key,
      history.map((logged) => ({ ...logged, confirm: credit(logged.confirm) })),
    );
  }
  return histories;
}
