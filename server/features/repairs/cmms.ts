import { eq, sql } from 'drizzle-orm';
import type { Delivery } from '../../../shared/repairs/api.ts';
import { readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import type { Db } from '../../platform/database.ts';
import { alertChannels, type ChannelRow } from '../alerts/tables.ts';

export async function cmmsChannels(db: Db, siteId: string): Promise<ChannelRow[]> {
  const channels = await db.select().from(alertChannels).where(eq(alertChannels.siteId, siteId));
  return channels.filter(
    ({ target, kinds }) => target.type === 'plain' && kinds.includes('finding.sent'),
  );
}

function hasYetToSend({ cursor, waiting }: ChannelRow, seq: number): boolean {
  return (
    cursor < seq || waiting.some(({ message }) => message.alerts.some((each) => each.seq === seq))
  );
}

/** Call it in a snapshot: a channel lets go of a message only after its delivery is logged. */
export async function deliveriesOf(
  db: Db,
  siteId: string,
  findingIds: string[],
): Promise<Map<string, Delivery>> {
  const events = await readEvents(
    db,
    siteId,
    ['finding.sent', 'finding.delivered'],
    sql`${log.subject} = any(${sql.param(findingIds)}::uuid[])`,
  );
  const lastSent = new Map<string, { seq: number; atMs: number }>();
  const takenAtMs = new Map<number, number>();
  for (const event of events) {
    if (event.type === 'finding.sent') lastSent.set(event.subject ?? '', event);
    else if (!takenAtMs.has(event.data.sentSeq)) takenAtMs.set(event.data.sentSeq, event.atMs);
  }
  const channels = await cmmsChannels(db, siteId);

  function deliveryOf({ seq, atMs }: { seq: number; atMs: number }): Delivery {
    const channel = channels.find((each) => hasYetToSend(each, seq));
    if (channel) return { state: 'waiting', atMs, failure: channel.failure ?? undefined };
    const taken = takenAtMs.get(seq);
    return { state: taken === undefined ? 'undelivered' : 'delivered', atMs: taken ?? atMs };
  }
  return new Map([...lastSent].map(([id, sent]) => [id, deliveryOf(sent)]));
}
