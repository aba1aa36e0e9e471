import { and, eq, inArray, isNull, type SQL } from 'drizzle-orm';
import { onVersion } from '../../../shared/answers/round-ref.ts';
import type { EventData, EventType, ReceiptType } from '../../../shared/events/catalogue.ts';
import { parseRequest, type SyncRequest } from '../../../shared/protocol/request.ts';
import type { Db } from '../../platform/database.ts';
import { ROW_DIGESTS } from './row-digests.ts';
import { type LogEvent, log } from './tables.ts';

/** An event whose `type` tells the compiler what its `data` holds. */
export type Decoded<Types extends EventType = EventType> = {
  [Type in Types]: Omit<LogEvent, 'type' | 'data'> & { type: Type; data: EventData<Type> };
}[Types];

/** It is not validated: `append` took only catalogued data, and the hash chain covers it since. */
export function dataOf<Type extends EventType>(event: Pick<LogEvent, 'data'>): EventData<Type> {
  const { [ROW_DIGESTS]: _, ...data } = JSON.parse(event.data);
  return data;
}

export function decode<Types extends EventType = EventType>(event: LogEvent): Decoded<Types> {
  return { ...event, data: dataOf(event) } as Decoded<Types>;
}

/** The log has a request as it was sent. This gives it as it was judged: by its schema, on its version. */
export function requestOf(event: Pick<LogEvent, 'request' | 'data'>): SyncRequest | undefined {
  const parsed = event.request === null ? undefined : parseRequest(JSON.parse(event.request));
  if (!parsed || 'reason' in parsed) return undefined;
  const moved = event.data.includes('"onVersion":') && dataOf<ReceiptType>(event).onVersion;
  return moved ? onVersion(parsed.request, moved) : parsed.request;
}

/** A site's events of these types, oldest first. Receipts are too many to be read this way. */
export async function readEvents<Types extends Exclude<EventType, `request.${string}`>>(
  db: Db,
  siteId: string,
  types: readonly Types[],
  where?: SQL,
): Promise<Decoded<Types>[]> {
  // Sorted here, since an `order by` could draw PostgreSQL away from the index by type.
  const events = await db
    .select()
    .from(log)
    .where(and(eq(log.siteId, siteId), isNull(log.outcome), inArray(log.type, types), where));
  return events.sort((a, b) => a.seq - b.seq).map(decode<Types>);
}
