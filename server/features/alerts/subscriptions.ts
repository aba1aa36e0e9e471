// A supervisor's own email is a channel that borrows an admin's mail server.

import { and, eq, inArray, isNotNull, notExists } from 'drizzle-orm';
import { isOwnerMail, type Subscription, type Target } from '../../../shared/alerts/channel.ts';
import { refusal } from '../../../shared/api/causes.ts';
import { allows, ROLES } from '../../../shared/api/endpoint.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import { writeEachSite } from '../../core/log/write-each-site.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { memberships } from '../access/tables.ts';
import { membersOf } from '../members/members.ts';
import {
  channelsOf,
  createChannel,
  dropChannel,
  lastUsedFirst,
  updateChannel,
} from './channels.ts';
import { alertChannels, type ChannelRow } from './tables.ts';

export const MAY_SUBSCRIBE = ROLES.filter((role) => allows(role, 'supervisor'));

/** That of the email channel which last got a message through. */
export function mailServerIn(channels: ChannelRow[]): Target | undefined {
  return lastUsedFirst(channels).find((target) => target.type === 'email');
}

export function subscriptionIn(
  channels: ChannelRow[],
  memberId: string | null,
): ChannelRow | undefined {
  return channels.find(
    (each) => each.subscriberId && each.subscriberId === memberId && !isOwnerMail(each),
  );
}

/** Where a channel sends. The member is looked up each time, so no mail outlasts their access. */
export async function targetOf(db: Db, channel: ChannelRow): Promise<Target | undefined> {
  const { siteId, target, subscriberId } = channel;
  if (target.type !== 'subscription') return target;
  const member = (await membersOf(db, siteId)).find(({ id }) => id === subscriberId);
  const server = mailServerIn(await channelsOf(db, siteId));
  if (server?.type !== 'email' || !member || !MAY_SUBSCRIBE.includes(member.role)) return undefined;
  return { ...server, recipients: [member.email] };
}

export async function saveSubscription(write: SiteWrite, wishes: Subscription): Promise<void> {
  const { tx, site, actor } = write;
  const member = (await membersOf(tx, site.id)).find(({ id }) => id === actor.id);
  // An API token has a role, and no address.
  if (!member) throw new Problem('forbidden');
  const channels = await channelsOf(tx, site.id);
  const stored = subscriptionIn(channels, member.id);
  const settings = { ...wishes, name: member.name, target: { type: 'subscription' } } as const;
  if (stored) return updateChannel(write, stored, settings);
  if (!mailServerIn(channels)) throw refusal({ cause: 'no_mail_server' });
  await createChannel(write, { ...settings, subscriberId: member.id });
}

function lapsedSubscriptions(db: Db, siteId?: string): Promise<{ siteId: string; id: string }[]> {
  const access = db
    .select({ role: memberships.role })
    .from(memberships)
    .where(
      and(
        eq(memberships.siteId, alertChannels.siteId),
        eq(memberships.userId, alertChannels.subscriberId),
        inArray(memberships.role, MAY_SUBSCRIBE),
      ),
    );
  const atSite = siteId ? eq(alertChannels.siteId, siteId) : undefined;
  return db
    .select({ siteId: alertChannels.siteId, id: alertChannels.id })
    .from(alertChannels)
    .where(and(atSite, isNotNull(alertChannels.subscriberId), notExists(access)));
}

/** Access can end in the console or by a restore, and neither needs to know of alerts. */
export const lapsedSubscriptionsWork: TimedWork = {
  name: 'lapsed subscriptions',
  everyMs: 5 * SECOND_MS,
  async run(deps, stopping) {
    const siteIds = new Set((await lapsedSubscriptions(deps.db)).map(({ siteId }) => siteId));
    await writeEachSite(deps, 'lapsed subscriptions', siteIds, stopping, async (write) => {
      for (const { id } of await lapsedSubscriptions(write.tx, write.site.id))
        await dropChannel(write, id);
    });
  },
};
