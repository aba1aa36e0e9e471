import { and, eq, type SQL } from 'drizzle-orm';
import type {
  Channel,
  ChannelInput,
  ChannelSettings,
  EmailTarget,
  Target,
} from '../../../shared/alerts/channel.ts';
import { refusal } from '../../../shared/api/causes.ts';
import { Problem } from '../../../shared/api/problems.ts';
import type { EventData } from '../../../shared/events/catalogue.ts';
import { changesBetween } from '../../../shared/log/changes.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { alertChannels, type ChannelRow } from './tables.ts';

export function isChannel(siteId: string, channelId: string): SQL | undefined {
  return and(eq(alertChannels.siteId, siteId), eq(alertChannels.id, channelId));
}

export async function channelOf(db: Db, siteId: string, channelId: string): Promise<ChannelRow> {
  const [channel] = await db.select().from(alertChannels).where(isChannel(siteId, channelId));
  return found(channel);
}

function withoutSecrets(target: Target): ChannelSettings['target'] {
  if (target.type !== 'email') return { type: target.type, origin: new URL(target.url).origin };
  const { password: _, ...rest } = target;
  return rest;
}

export function settingsOf({
  name,
  kinds,
  language,
  target,
}: ChannelInput & { target: Target }): ChannelSettings {
  return { name, kinds, language, target: withoutSecrets(target) };
}

function secretsOf(target: Target): string {
  return JSON.stringify(
    target.type === 'email' ? [target.password] : [target.url, target.botSecret],
  );
}

/** Of a password or a webhook's address, it tells only that it changed. */
export function describeChange(
  before: ChannelRow,
  after: ChannelInput & { target: Target },
): EventData<'alert_channel.changed'> {
  const [was, is] = [settingsOf(before), settingsOf(after)];
  const changes = changesBetween({ ...was, ...was.target }, { ...is, ...is.target });
  const secretChanged = secretsOf(before.target) !== secretsOf(after.target) || undefined;
  return { ...is, changes, secretChanged };
}

export function viewOf(channel: ChannelRow): Channel {
  const { id, lastSentAtMs, failure, failedAttempts, retryAtMs } = channel;
  return { id, ...settingsOf(channel), lastSentAtMs, failure, failedAttempts, retryAtMs };
}

/** A stored password goes to no other server, or an admin could read it by changing the host. */
function withPassword(given: EmailTarget, stored: Target | undefined): EmailTarget {
  if (given.user === undefined) {
    if (given.password) throw refusal({ field: 'target.user', cause: 'needed_with_password' });
    return given;
  }
  const sameAccount =
    stored?.type === 'email' &&
    (['host', 'port', 'security', 'user'] as const).every((key) => stored[key] === given[key]);
  const password = given.password ?? (sameAccount ? stored.password : undefined);
  if (!password) throw refusal({ field: 'target.password', cause: 'needed_again' });
  return { ...given, password };
}

/** Fills in the secrets that a change leaves out. */
export function completeTarget(given: ChannelInput['target'], stored?: Target): Target {
  if (stored && stored.type !== given.type)
    throw new Problem('invalid', 'target.type: cannot be changed; add another channel');
  if (given.type === 'email') return withPassword(given, stored);
  if (given.url) return { ...given, url: given.url };
  if (!stored || stored.type === 'email') throw new Problem('invalid', 'target.url: is missing');
  return { ...stored, botSecret: given.botSecret ?? stored.botSecret };
}

export async function dropChannel({ find, append, remove }: SiteWrite, id: string): Promise<void> {
  const { name } = found(await find(alertChannels, { id }));
  append({ type: 'alert_channel.removed', subject: id, data: { name } });
  await remove(alertChannels, { id });
}
