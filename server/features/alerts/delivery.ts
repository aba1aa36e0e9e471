import { eq } from 'drizzle-orm';
import type { Failure } from '../../../shared/alerts/channel.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import { type AppDeps, found } from '../../core/api/route.ts';
import { sites } from '../../core/sites/tables.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { changeDelivery } from './channels.ts';
import { type Claimed, claim, dueChannels } from './claim.ts';
import { compose, textToSend } from './compose.ts';
import { logDelivered } from './log-delivered.ts';
import type { Message } from './message.ts';
import { send } from './send.ts';
import { targetOf } from './subscriptions.ts';
import type { ChannelRow } from './tables.ts';
import { logTold } from './told.ts';
import { afterAttempt, afterSuccess, wasAccepted } from './waiting.ts';

async function attempt(
  { db, now, settings }: AppDeps,
  channel: ChannelRow,
  message: Message,
  only?: string[],
): Promise<Failure | null> {
  let target = await targetOf(db, channel);
  if (!target) return { kind: 'no_mail_server' };
  if (target.type === 'email' && only) {
    // Nodemailer names an address with its domain in lower case.
    const isOwed = (address: string): boolean =>
      only.some((each) => each.toLowerCase() === address.toLowerCase());
    target = { ...target, recipients: target.recipients.filter(isOwed) };
    // An admin has taken them off the list meanwhile.
    if (target.recipients.length === 0) return null;
  }
  return send({ ...channel, target, origin: settings.origin }, message, now());
}

async function deliver(deps: AppDeps, { channel, sending }: Claimed): Promise<void> {
  const { siteId, id } = channel;
  const failure = await attempt(deps, channel, textToSend(sending), sending.recipients);
  if (failure) {
    const { kind, code } = failure;
    deps.logger.warn({ siteId, channelId: id, failure: { kind, code } }, 'an alert channel failed');
  }
  if (!failure) await logDelivered(deps, channel, sending.message);
  await changeDelivery(deps.db, channel, (stored) => {
    // A process that wakes after its claim has run out may find the message dealt with.
    const sent = stored.waiting.find(({ message }) => message.id === sending.message.id);
    return sent && { ...afterAttempt(stored, sent, failure, deps.now()), claimedUntilMs: null };
  });
  if (wasAccepted(failure) && !sending.recipients) await logTold(deps, channel, sending);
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
        const claimed = await claim(deps, key).catch(report);
        if (!claimed) continue;
        const sending: Promise<void> = deliver(deps, claimed)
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
  const [site] = await deps.db.select().from(sites).where(eq(sites.id, channel.siteId));
  const failure = await attempt(deps, channel, compose(deps, found(site), channel.language, []));
  const nowMs = deps.now();
  // A channel that works again sends what is waiting at once.
  await changeDelivery(deps.db, channel, ({ waiting }) =>
    failure ? { failure } : { failure, lastSentAtMs: nowMs, waiting: afterSuccess(waiting, nowMs) },
  );
  return failure;
}
