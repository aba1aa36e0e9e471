// Assigning a finding stops its escalation, so its owner must hear of it. Each member who owns one
// is given a subscription to their own findings, which is delivered and watched like any channel.
import { and, eq, sql } from 'drizzle-orm';
import { type AlertKind, isOwnerMail } from '../../../shared/alerts/channel.ts';
import type { Member } from '../../../shared/members/api.ts';
import { isSameName } from '../../../shared/names.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import { type Decoded, readEvents } from '../../core/log/read-events.ts';
import { writeEachSite } from '../../core/log/write-each-site.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import type { TimedWork } from '../../platform/timed-work.ts';
import { ownerOf } from '../findings/owners.ts';
import { findings, isOpen } from '../findings/tables.ts';
import { membersOf } from '../members/members.ts';
import { channelsOf, createChannel } from './channels.ts';
import { findingsOf } from './outdated.ts';
import { MAY_SUBSCRIBE, mailServerIn } from './subscriptions.ts';
import { alertChannels, type ChannelRow } from './tables.ts';

/** Operators have no address, and a viewer could do nothing about it. */
export async function mailedOwners(db: Db, siteId: string): Promise<Member[]> {
  if (!mailServerIn(await channelsOf(db, siteId))) return [];
  return (await membersOf(db, siteId)).filter(({ role }) => MAY_SUBSCRIBE.includes(role));
}

/** Of these events, those about open findings that are still the subscriber's. */
export async function forOwner(
  db: Db,
  { siteId, subscriberId }: ChannelRow,
  events: Decoded<AlertKind>[],
): Promise<Decoded<AlertKind>[]> {
  if (events.length === 0) return [];
  const member = (await membersOf(db, siteId)).find(({ id }) => id === subscriberId);
  const isMember = (name?: string): boolean => !!name && !!member && isSameName(name, member.name);
  const now = await findingsOf(db, siteId, events);
  return events.filter(({ type, data, subject, actorId }) => {
    if (type !== 'finding.assigned' && type !== 'finding.overdue') return false;
    const finding = now.get(subject);
    const isTheirs = isMember(data.finding?.assignee) && isMember(finding?.assignee);
    const tookIt = type === 'finding.assigned' && actorId === subscriberId;
    return isTheirs && !finding?.closed && !tookIt;
  });
}

async function ownersWithoutMail(db: Db, siteId: string): Promise<Member[]> {
  const served = (await channelsOf(db, siteId))
    .filter(isOwnerMail)
    .map((each) => each.subscriberId);
  const owners = await db
    .selectDistinct({ name: ownerOf })
    .from(findings)
    .where(and(eq(findings.siteId, siteId), isOpen, sql`${ownerOf} is not null`));
  return (await mailedOwners(db, siteId)).filter(
    ({ id, name }) => !served.includes(id) && owners.some((owner) => isSameName(owner.name, name)),
  );
}

async function startOwnerMail(write: SiteWrite, { id, name }: Member): Promise<void> {
  const channels = await channelsOf(write.tx, write.site.id);
  const servers = channels.filter(({ target }) => target.type === 'email');
  const removals = await readEvents(write.tx, write.site.id, ['alert_channel.removed']);
  // It is made after the assignment, so it looks back: to when the site first had a mail server, or
  // to the removal of their last one, which had told them of what came before.
  const afterSeq = Math.max(
    Math.min(...servers.map(({ escalatesAfterSeq }) => escalatesAfterSeq)),
    ...removals.filter(({ data }) => data.name === name).map(({ seq }) => seq),
  );
  const { language = 'en' } = channels.find((each) => each.subscriberId === id) ?? servers[0] ?? {};
  const kinds: AlertKind[] = ['finding.overdue', 'finding.assigned'];
  const target = { type: 'subscription', asOwner: true } as const;
  await createChannel(write, { name, kinds, language, target, subscriberId: id }, afterSeq);
}

export const ownerMailWork: TimedWork = {
  name: 'owner mail',
  everyMs: 10 * SECOND_MS,
  async run(deps, stopping) {
    const mailing = await deps.db
      .selectDistinct({ id: alertChannels.siteId })
      .from(alertChannels)
      .where(sql`target ->> 'type' = 'email'`);
    const siteIds: string[] = [];
    for (const { id } of mailing)
      if ((await ownersWithoutMail(deps.db, id)).length > 0) siteIds.push(id);
    await writeEachSite(deps, 'owner mail', siteIds, stopping, async (write) => {
      for (const member of await ownersWithoutMail(write.tx, write.site.id))
        await startOwnerMail(write, member);
    });
  },
};
