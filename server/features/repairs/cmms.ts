import { eq } from 'drizzle-orm';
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
export async function deliveryOf(db: Db, siteId: string, findingId: string): Promise<Delivery> {
  const events = await readEvents(
    db,
    siteId,
    ['finding.sent', 'finding.delivered'],
    eq(log.subject, findingId),
  );
  const sent = events.findLast(({ type }) => type === 'finding.sent');
  if (!sent) return { state: 'unsent' };

  const channel = (await cmmsChannels(db, siteId)).find((each) => hasYetToSend(each, sent.seq));
  if (channel) return { state: 'waiting', atMs: sent.atMs, failure: channel.failure ?? undefined };
  const taken = events.find(
    (event) => event.type === 'finding.delivered' && event.data.sentSeq === sent.seq,
  );
  return { state: taken ? 'delivered' : 'undelivered', atMs: (taken ?? sent).atMs };
}
