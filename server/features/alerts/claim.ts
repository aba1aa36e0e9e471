import { and, eq, lt, or, type SQL, sql } from 'drizzle-orm';
import { MINUTE_MS, SECOND_MS } from '../../../shared/time.ts';
import type { AppDeps } from '../../core/api/route.ts';
import { type SiteRow, sites } from '../../core/sites/tables.ts';
import type { Db } from '../../platform/database.ts';
import { isChannel } from './channels.ts';
import { compose } from './compose.ts';
import { LANES, type Lane, type Waiting } from './message.ts';
import { stillNeeded } from './outdated.ts';
import { SEND_TIMEOUT_MS } from './send.ts';
import { alertChannels, type ChannelRow } from './tables.ts';
import { unsentEvents } from './unsent.ts';

/** A tablet back in signal sends its backlog in batches, and this is longer than their gaps. */
export const QUIET_MS = 10 * SECOND_MS;
/** A steady trickle of alerts holds back the first of them no longer than this. */
export const MAX_GATHER_MS = MINUTE_MS;
/** If the process that is sending dies, another takes over after this long. */
export const CLAIM_MS = 4 * SEND_TIMEOUT_MS;

const CURSORS = { urgent: 'urgentCursor', routine: 'cursor' } as const;

export interface Claimed {
  channel: ChannelRow;
  sending: Waiting;
}
type ChannelKey = Pick<ChannelRow, 'siteId' | 'id'>;

function isDue(nowMs: number): SQL | undefined {
  const { waiting, cursor, urgentCursor, claimedUntilMs } = alertChannels;
  return and(
    or(sql`${waiting}::text <> '[]'`, lt(cursor, sites.headSeq), lt(urgentCursor, sites.headSeq)),
    sql`coalesce(${claimedUntilMs}, 0) <= ${nowMs}`,
  );
}

export function dueChannels({ db, now }: AppDeps): Promise<ChannelKey[]> {
  return db
    .select({ siteId: alertChannels.siteId, id: alertChannels.id })
    .from(alertChannels)
    .innerJoin(sites, eq(sites.id, alertChannels.siteId))
    .where(isDue(now()));
}

/** Makes the lane's next message. While one is waiting, later alerts stay in the log. */
async function gather(
  deps: AppDeps,
  tx: Db,
  { channel, site }: { channel: ChannelRow; site: SiteRow },
  lane: Lane,
): Promise<Partial<ChannelRow> | undefined> {
  const [cursor, nowMs] = [channel[CURSORS[lane]], deps.now()];
  const isHeld = channel.waiting.some((each) => each.lane === lane && !each.stepsAside);
  if (isHeld || cursor >= site.headSeq) return undefined;

  const events = await unsentEvents(tx, channel, lane, [cursor, site.headSeq]);
  const [first, last] = [events[0], events.at(-1)];
  if (!first || !last) return { [CURSORS[lane]]: site.headSeq };
  const isGathering = nowMs < Math.min(last.atMs + QUIET_MS, first.atMs + MAX_GATHER_MS);
  // A supervisor who sends a finding to the CMMS is waiting to see it arrive.
  const isAwaited = events.some(({ type }) => type === 'finding.sent');
  if (isGathering && lane === 'routine' && !isAwaited) return undefined;
  const message = compose(deps, site, channel.language, events);
  const waiting = [...channel.waiting, { message, lane, attempts: 0, retryAtMs: 0 }];
  return { waiting, [CURSORS[lane]]: last.seq };
}

/** A stored message never changes, so it is dropped only when none of it is needed. */
async function dropOutdated(
  tx: Db,
  { siteId, waiting }: ChannelRow,
  nowMs: number,
): Promise<Partial<ChannelRow>> {
  const kept: Waiting[] = [];
  for (const each of waiting)
    if (each.retryAtMs > nowMs || (await stillNeeded(tx, siteId, each.message.alerts)).length > 0)
      kept.push(each);
  return kept.length < waiting.length ? { waiting: kept } : {};
}

/**
 * Gives the message that this process is now to send, if there is one. A new message is stored as
 * its lane's cursor passes its events, and no lock is held while it is sent.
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

    let change = await dropOutdated(tx, due.channel, nowMs);
    let channel = { ...due.channel, ...change };
    let sending: Waiting | undefined;
    for (const lane of LANES) {
      change = { ...change, ...(await gather(deps, tx, { ...due, channel }, lane)) };
      channel = { ...channel, ...change };
      const ready = channel.waiting.filter((each) => each.lane === lane && each.retryAtMs <= nowMs);
      sending = ready.find((each) => !each.stepsAside) ?? ready[0];
      if (sending) break;
    }
    if (sending) change.claimedUntilMs = nowMs + CLAIM_MS;
    if (Object.keys(change).length > 0)
      await tx.update(alertChannels).set(change).where(isChannel(siteId, id));
    return sending && { channel, sending };
  });
}
