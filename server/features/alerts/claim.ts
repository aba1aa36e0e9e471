import { and, between, eq, inArray, isNotNull, isNull, lt, or, type SQL, sql } from 'drizzle-orm';
import { ALERT_KINDS, FINDING_KINDS, takesCritical } from '../../../shared/alerts/channel.ts';
import { MINUTE_MS, SECOND_MS } from '../../../shared/time.ts';
import type { AppDeps } from '../../core/api/route.ts';
import { dataOf } from '../../core/log/read-events.ts';
import { type LogEvent, log } from '../../core/log/tables.ts';
import { sites } from '../../core/sites/tables.ts';
import type { Db } from '../../platform/database.ts';
import { isChannel } from './channels.ts';
import { compose } from './compose.ts';
import type { Message } from './message.ts';
import { SEND_TIMEOUT_MS } from './send.ts';
import { alertChannels, type ChannelRow } from './tables.ts';

/** A tablet back in signal sends its backlog in batches, and this is longer than their gaps. */
export const QUIET_MS = 10 * SECOND_MS;
/** A steady trickle of alerts holds back the first of them no longer than this. */
export const MAX_GATHER_MS = MINUTE_MS;
export const MAX_MESSAGE_ALERTS = 500;
/** If the process that is sending dies, another takes over after this long. */
export const CLAIM_MS = 4 * SEND_TIMEOUT_MS;

export type Claimed = ChannelRow & { message: Message };
type ChannelKey = Pick<ChannelRow, 'siteId' | 'id'>;

function isDue(nowMs: number): SQL | undefined {
  const { message, cursor, claimedUntilMs, retryAtMs } = alertChannels;
  return and(
    or(isNotNull(message), lt(cursor, sites.headSeq)),
    sql`greatest(${claimedUntilMs}, ${retryAtMs}, 0) <= ${nowMs}`,
  );
}

export function dueChannels({ db, now }: AppDeps): Promise<ChannelKey[]> {
  return db
    .select({ siteId: alertChannels.siteId, id: alertChannels.id })
    .from(alertChannels)
    .innerJoin(sites, eq(sites.id, alertChannels.siteId))
    .where(isDue(now()));
}

function isCritical(event: LogEvent): boolean {
  if (event.type !== 'finding.opened' && event.type !== 'finding.worsened') return false;
  const { entry } = dataOf<typeof event.type>(event);
  return entry.kind === 'sighting' && entry.critical !== undefined;
}

/** Events commit in the order of their `seq` (S1), so none can appear behind `headSeq` later. */
async function unsentEvents(
  db: Db,
  { siteId, kinds, cursor }: ChannelRow,
  headSeq: number,
): Promise<LogEvent[]> {
  const asked = ALERT_KINDS.filter((kind) => kinds.includes(kind));
  const types = takesCritical(kinds) ? [...asked, ...FINDING_KINDS] : asked;
  const isWanted = (event: LogEvent): boolean =>
    asked.some((kind) => kind === event.type) || isCritical(event);

  const wanted: LogEvent[] = [];
  // An event's data is text, so the findings that are not critical are read and passed over.
  for (let readTo = cursor; readTo < headSeq && wanted.length < MAX_MESSAGE_ALERTS; ) {
    const page = await db
      .select()
      .from(log)
      .where(
        and(
          eq(log.siteId, siteId),
          isNull(log.outcome),
          inArray(log.type, types),
          between(log.seq, readTo + 1, headSeq),
        ),
      )
      .orderBy(log.seq)
      .limit(MAX_MESSAGE_ALERTS);
    wanted.push(...page.filter(isWanted));
    readTo = page[MAX_MESSAGE_ALERTS - 1]?.seq ?? headSeq;
  }
  return wanted.slice(0, MAX_MESSAGE_ALERTS);
}

/**
 * Gives the channel with the message that this process is now to send, if there is one. A new
 * message is stored as the cursor passes its events, and no lock is held while it is sent.
 */
export function claim(deps: AppDeps, { siteId, id }: ChannelKey): Promise<Claimed | undefined> {
  return deps.db.transaction(async (tx) => {
    const nowMs = deps.now();
    const [due] = await tx
      .select({ channel: alertChannels, site: sites })
      .from(alertChannels)
      .innerJoin(sites, eq(sites.id, alertChannels.siteId))
      .where(and(isChannel(siteId, id), isDue(nowMs)))
      .for('update', { of: alertChannels, skipLocked: true });
    if (!due) return undefined;
    const { channel, site } = due;
    const update = (change: Partial<ChannelRow>): Promise<unknown> =>
      tx.update(alertChannels).set(change).where(isChannel(siteId, id));

    let { message, cursor } = channel;
    if (!message) {
      const events = await unsentEvents(tx, channel, site.headSeq);
      const [first, last] = [events[0], events.at(-1)];
      if (!first || !last) {
        await update({ cursor: Math.max(cursor, site.headSeq) });
        return undefined;
      }
      const isGathering = nowMs < Math.min(last.atMs + QUIET_MS, first.atMs + MAX_GATHER_MS);
      // A supervisor who sends a finding to the CMMS is waiting to see it arrive.
      const isAwaited = events.some(({ type }) => type === 'finding.sent');
      if (isGathering && !isAwaited && !events.some(isCritical)) return undefined;
      message = compose(deps, site, channel.language, events);
      cursor = last.seq;
    }
    await update({ message, cursor, claimedUntilMs: nowMs + CLAIM_MS });
    return { ...channel, message, cursor };
  });
}
