import { and, eq, isNotNull } from 'drizzle-orm';
import type { Failure } from '../../../shared/alerts/channel.ts';
import { MINUTE_MS, SECOND_MS } from '../../../shared/time.ts';
import { type AppDeps, found } from '../../core/api/route.ts';
import { sites } from '../../core/sites/tables.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { isChannel } from './channels.ts';
import { type Claimed, claim, dueChannels } from './claim.ts';
import { compose } from './compose.ts';
import { logDelivered } from './log-delivered.ts';
import { send } from './send.ts';
import { alertChannels, type ChannelRow } from './tables.ts';

const FIRST_RETRY_MS = 15 * SECOND_MS;
const LONGEST_RETRY_MS = 15 * MINUTE_MS;

function afterAttempt(
  channel: Claimed,
  failure: Failure | null,
  nowMs: number,
): Partial<ChannelRow> {
  // One wrong address must not have the other recipients mailed again and again.
  if (!failure || failure.kind === 'some_recipients')
    return { message: null, failedAttempts: 0, retryAtMs: null, lastSentAtMs: nowMs };
  const waitMs = Math.min(FIRST_RETRY_MS * 2 ** channel.failedAttempts, LONGEST_RETRY_MS);
  return { failedAttempts: channel.failedAttempts + 1, retryAtMs: nowMs + waitMs };
}

async function deliver(deps: AppDeps, channel: Claimed): Promise<void> {
  const { db, logger, now } = deps;
  const { siteId, id, message, cursor } = channel;
  const failure = await send(channel, message, now());
  if (failure) logger.warn({ siteId, channelId: id, failure }, 'an alert channel failed');
  else await logDelivered(deps, channel, message);
  await db
    .update(alertChannels)
    .set({ ...afterAttempt(channel, failure, now()), failure, claimedUntilMs: null })
    // A process that wakes after its claim has run out must not clear a later message.
    .where(
      and(
        isChannel(siteId, id),
        eq(alertChannels.cursor, cursor),
        isNotNull(alertChannels.message),
      ),
    );
}

/** A run starts its sends and does not wait for them, so that a hanging channel holds up no other. */
export function createDeliveryWork(): Required<TimedWork<AppDeps>> {
  const underWay = new Set<Promise<void>>();
  return {
    name: 'alerts',
    everyMs: 2 * SECOND_MS,
    unlocked: true,
    async run(deps, stopping) {
      for (const key of await dueChannels(deps)) {
        if (stopping.aborted) return;
        const report = (err: unknown): undefined => {
          deps.logger.error({ err, siteId: key.siteId, channelId: key.id }, 'cannot send alerts');
        };
        const channel = await claim(deps, key).catch(report);
        if (!channel) continue;
        const sending: Promise<void> = deliver(deps, channel)
          .catch(report)
          .finally(() => underWay.delete(sending));
        underWay.add(sending);
      }
    },
    async settle() {
      await Promise.all(underWay);
    },
  };
}

export async function sendTest(deps: AppDeps, channel: ChannelRow): Promise<Failure | null> {
  const { siteId, id, language } = channel;
  const [site] = await deps.db.select().from(sites).where(eq(sites.id, siteId));
  const failure = await send(channel, compose(deps, found(site), language, []), deps.now());
  // A channel that works again sends what is waiting at once.
  const news = failure ? {} : { lastSentAtMs: deps.now(), retryAtMs: null };
  await deps.db
    .update(alertChannels)
    .set({ ...news, failure })
    .where(isChannel(siteId, id));
  return failure;
}
