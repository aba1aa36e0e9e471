import { and, between, eq, inArray, isNull } from 'drizzle-orm';
import { isToldAtOnce } from '../../../shared/alerts/chain.ts';
import {
  ALERT_KINDS,
  type AlertKind,
  FINDING_KINDS,
  isOwnerMail,
} from '../../../shared/alerts/channel.ts';
import { isAtLeast, type Urgency } from '../../../shared/inbox/need.ts';
import { type Decoded, decode } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import type { Db } from '../../platform/database.ts';
import { badnessOf } from './badness.ts';
import { withDefaults } from './channels.ts';
import type { Lane } from './message.ts';
import { stillNeeded } from './outdated.ts';
import { forOwner } from './owner-mail.ts';
import type { ChannelRow } from './tables.ts';

export const MAX_MESSAGE_ALERTS = 500;

function wants(channel: ChannelRow, { type, data }: Decoded<AlertKind>, urgency: Urgency): boolean {
  const settings = withDefaults(channel);
  if (type === 'finding.opened' || type === 'finding.worsened' || type === 'finding.remarked')
    return isToldAtOnce(settings, type, urgency);
  if (type === 'finding.escalated') return data.channels.some(({ id }) => id === channel.id);
  // A window's notice would repeat `round.missed`.
  if (type === 'notice.raised')
    return data.kind !== 'window' && isAtLeast(urgency, settings.lowestSeverity);
  return type !== 'finding.overdue' || isAtLeast(urgency, settings.lowestSeverity);
}

/** Events commit in the order of their `seq` (S1), so none can appear behind `headSeq` later. */
export async function unsentEvents(
  db: Db,
  channel: ChannelRow,
  lane: Lane,
  [afterSeq, headSeq]: [number, number],
): Promise<Decoded<AlertKind>[]> {
  const asked = ALERT_KINDS.filter((kind) => channel.kinds.includes(kind));
  // A remark, a critical answer or a repeat may go to a channel that did not ask for its type of event.
  const unasked: AlertKind[] = lane === 'urgent' ? [...FINDING_KINDS, 'finding.escalated'] : [];
  const isWanted = (event: Decoded<AlertKind>): boolean => {
    const { urgency } = badnessOf(event);
    return isAtLeast(urgency, 'high') === (lane === 'urgent') && wants(channel, event, urgency);
  };

  const wanted: Decoded<AlertKind>[] = [];
  // An event's data is text, so those of the other lane are read and passed over.
  for (let readTo = afterSeq; readTo < headSeq && wanted.length < MAX_MESSAGE_ALERTS; ) {
    const page = await db
      .select()
      .from(log)
      .where(
        and(
          eq(log.siteId, channel.siteId),
          isNull(log.outcome),
          inArray(log.type, [...asked, ...unasked, 'finding.remarked']),
          between(log.seq, readTo + 1, headSeq),
        ),
      )
      .orderBy(log.seq)
      .limit(MAX_MESSAGE_ALERTS);
    const events = page.map(decode<AlertKind>).filter(isWanted);
    const needed = isOwnerMail(channel)
      ? forOwner(db, channel, events)
      : stillNeeded(db, channel.siteId, events);
    wanted.push(...(await needed));
    readTo = page[MAX_MESSAGE_ALERTS - 1]?.seq ?? headSeq;
  }
  return wanted.slice(0, MAX_MESSAGE_ALERTS);
}
