import { and, eq, sql } from 'drizzle-orm';
import { answerKey } from '../../../shared/answers/answer.ts';
import type { RoundEntry } from '../../../shared/rounds/kinds.ts';
import { readPages } from '../../core/log/check-chain.ts';
import { requestOf } from '../../core/log/read-events.ts';
import { type LogEvent, log } from '../../core/log/tables.ts';
import { sites } from '../../core/sites/tables.ts';
import { readHistories } from '../../features/answers/history.ts';
import { roundEntries } from '../../features/rounds/tables.ts';
import type { Db } from '../../platform/database.ts';
import { rewriteConfirms } from './credit-answers.ts';

async function storeWhole(db: Db, event: LogEvent): Promise<void> {
  const { siteId, seq } = event;
  const request = requestOf(event);
  if (!request) return;
  const { kind, body } = request;
  if (kind !== 'confirm') {
    const whole = sql<RoundEntry>`jsonb_set(${roundEntries.entry}, '{body}', ${JSON.stringify(body)}::text::jsonb)`;
    await db
      .update(roundEntries)
      .set({ entry: whole })
      .where(and(eq(roundEntries.siteId, siteId), eq(roundEntries.seq, seq)));
    return;
  }
  const { round, checkId, decimals } = body;
  if (decimals === undefined) return;
  const histories = await readHistories(db, { siteId, roundIds: [round.id], checkIds: [checkId] });
  await rewriteConfirms(db, siteId, histories.get(answerKey(round.id, checkId)) ?? []);
}

/**
 * A 0.1.0 server logged a newer tablet's requests whole, but left the fields that it did not know out
 * of their rows. Those rows would no longer follow from the log.
 */
export async function storeNewerFields(db: Db): Promise<void> {
  const isNewer = sql`${log.outcome} <> 'rejected' and ${log.request} ~ '"(decimals|terms|outageIds)":'`;
  for (const { id } of await db.select({ id: sites.id }).from(sites)) {
    for await (const events of readPages(db, and(eq(log.siteId, id), isNewer)))
      for (const event of events) await storeWhole(db, event);
  }
}
