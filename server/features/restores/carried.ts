// What a restore carried over, read back from the events that it logged in doing so.
import { and, eq, gt } from 'drizzle-orm';
import { type Decoded, readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import type { Db } from '../../platform/database.ts';
import { operators } from '../operators/tables.ts';

const CARRIED_EVENTS = [
  'tablet.enrolled',
  'tablet.revoked',
  'operator.updated',
  'member.added',
  'member.updated',
  'member.removed',
  'alert_channel.removed',
  'api_token.revoked',
] as const;
type CarriedEvent = Decoded<(typeof CARRIED_EVENTS)[number]>;

export interface Carried {
  change:
    | Exclude<CarriedEvent['type'], 'operator.updated'>
    | 'operator.disabled'
    | 'operator.ends'
    | 'pin.reset';
  name: string;
}

export async function carriedByLastRestore(db: Db, siteId: string): Promise<Carried[]> {
  const restore = (await readEvents(db, siteId, ['site.restored'])).at(-1);
  if (!restore) return [];
  const { seq, atMs, actorId } = restore;
  const inItsWrite = and(gt(log.seq, seq), eq(log.atMs, atMs), eq(log.actorId, actorId));
  const events = await readEvents(db, siteId, CARRIED_EVENTS, inItsWrite);
  const known = await db.select().from(operators).where(eq(operators.siteId, siteId));
  return events.map(({ type, subject, data }: CarriedEvent): Carried => {
    if (type === 'operator.updated') {
      const name = known.find(({ id }) => id === subject)?.name ?? '';
      if (data.pinReset) return { change: 'pin.reset', name };
      return { change: data.disabled ? 'operator.disabled' : 'operator.ends', name };
    }
    const isGivenRole = type === 'member.added' || type === 'member.updated';
    return { change: type, name: isGivenRole ? `${data.name} (${data.role})` : data.name };
  });
}
