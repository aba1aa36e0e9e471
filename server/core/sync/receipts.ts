import { and, eq, sql } from 'drizzle-orm';
import type { ReceiptType } from '../../../shared/events/catalogue.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import type { Stamp } from '../../../shared/sync/stamp.ts';
import type { Db } from '../../platform/database.ts';
import { dataOf } from '../log/read-events.ts';
import { type LogEvent, log } from '../log/tables.ts';
import { stampFor } from './author.ts';

type ReceiptColumns = Pick<LogEvent, 'requestId' | 'requestSha256' | 'outcome' | 'seq' | 'data'>;

export function receiptOf({
  requestId,
  requestSha256,
  outcome,
  seq,
  data,
}: ReceiptColumns): Receipt {
  if (requestSha256 === null || outcome === null) throw new Error(`Event ${seq} is no receipt`);
  const { version, reason, detail, time }: Partial<Receipt> = dataOf<ReceiptType>({ data });
  return { requestId, sha256: requestSha256, outcome, seq, version, reason, detail, time };
}

/** The stamp that a request got, from its event. */
export function stampOf(event: LogEvent, request: SyncRequest): Stamp {
  return stampFor(request, dataOf<ReceiptType>(event), event.seq, event.atMs);
}

export async function storedReceipts(
  db: Db,
  siteId: string,
  requestIds: string[],
): Promise<Receipt[]> {
  const { requestId, requestSha256, outcome, seq, data } = log;
  const events = await db
    .select({ requestId, requestSha256, outcome, seq, data })
    .from(log)
    .where(and(eq(log.siteId, siteId), sql`${requestId} = any(${sql.param(requestIds)}::uuid[])`));
  return events.map(receiptOf);
}
