import { randomBytes } from 'node:crypto';
import { and, eq, type SQL } from 'drizzle-orm';
import {
  type Channel,
  type ChannelInput,
  type ChannelSettings,
  type ChannelTarget,
  DEFAULT_ACKNOWLEDGE_MINUTES,
  type EmailTarget,
  MAX_ESCALATION_STEP,
  type Target,
  takesCritical,
} from '../../../shared/alerts/channel.ts';
import { refusal } from '../../../shared/api/causes.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { changesBetween } from '../../../shared/log/changes.ts';
import { byName } from '../../../shared/names.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { alertChannels, type ChannelRow } from './tables.ts';
import { faringOf } from './waiting.ts';

type Optional = 'lowestSeverity' | 'acknowledgeMinutes' | 'escalationStep';
/** What a person sets, with its secrets. */
type Settings = Pick<ChannelRow, 'name' | 'kinds' | 'language' | 'target'> &
  Partial<Pick<ChannelRow, Optional | 'subscriberId'>>;

export function isChannel(siteId: string, channelId: string): SQL | undefined {
  return and(eq(alertChannels.siteId, siteId), eq(alertChannels.id, channelId));
}

export async function channelOf(db: Db, siteId: string, channelId: string): Promise<ChannelRow> {
  const [channel] = await db.select().from(alertChannels).where(isChannel(siteId, channelId));
  return found(channel);
}

export async function channelsOf(db: Db, siteId: string): Promise<ChannelRow[]> {
  const channels = await db
    .select()
    .from(alertChannels)
    .where(eq(alertChannels.siteId, siteId))
    .orderBy(alertChannels.id);
  return channels.sort(byName);
}

export function withDefaults<Given extends Settings>(
  given: Given,
): Given & Pick<Channel, Optional> {
  return {
    ...given,
    lowestSeverity: given.lowestSeverity ?? 'low',
    acknowledgeMinutes: given.acknowledgeMinutes ?? DEFAULT_ACKNOWLEDGE_MINUTES,
    escalationStep: given.escalationStep ?? (given.subscriberId ? MAX_ESCALATION_STEP : 1),
  };
}

function withoutSecrets(target: ChannelTarget): ChannelSettings['target'] {
  if (target.type === 'subscription') return target;
  if (target.type !== 'email') return { type: target.type, origin: new URL(target.url).origin };
  const { password: _, ...rest } = target;
  return rest;
}

function settingsOf(given: Settings): Required<ChannelSettings> {
  const { name, kinds, language, target, ...rest } = withDefaults(given);
  const { lowestSeverity, acknowledgeMinutes, escalationStep } = rest;
  const shown = { name, kinds, language, target: withoutSecrets(target) };
  return { ...shown, lowestSeverity, acknowledgeMinutes, escalationStep };
}

function secretsOf(target: ChannelTarget): string {
  if (target.type === 'subscription') return '';
  return JSON.stringify(
    target.type === 'email' ? [target.password] : [target.url, target.botSecret],
  );
}

export function viewOf(channel: ChannelRow): Channel {
  const { id, lastSentAtMs, setAside } = channel;
  return { id, ...settingsOf(channel), lastSentAtMs, setAside, ...faringOf(channel) };
}

/** Changes the state of delivery under the row's lock, as a sender may be changing it too. */
export function changeDelivery(
  db: Db,
  { siteId, id }: Pick<ChannelRow, 'siteId' | 'id'>,
  changeOf: (stored: ChannelRow) => Partial<ChannelRow> | undefined,
): Promise<void> {
  return db.transaction(async (tx) => {
    const [stored] = await tx
      .select()
      .from(alertChannels)
      .where(isChannel(siteId, id))
      .for('update');
    const change = stored && changeOf(stored);
    if (change) await tx.update(alertChannels).set(change).where(isChannel(siteId, id));
  });
}

export async function createChannel(
  { newId, append, insert }: SiteWrite,
  settings: Settings,
  afterSeq?: number,
): Promise<{ id: string; signingSecret: string }> {
  const made = { id: newId(), signingSecret: `whsec_${randomBytes(32).toString('base64')}` };
  // By default it follows the log from its own creation, so it replays no history.
  const seq = append({ type: 'alert_channel.added', subject: made.id, data: settingsOf(settings) });
  const cursors = {
    cursor: afterSeq ?? seq,
    urgentCursor: afterSeq ?? seq,
    escalatesAfterSeq: seq,
  };
  await insert(alertChannels, { ...settings, ...made, ...cursors });
  return made;
}

/** A channel that joins the chain must not be sent all that was never acknowledged before. */
function joinsChain(was: Required<ChannelSettings>, is: Required<ChannelSettings>): boolean {
  const escalates = ({ kinds }: ChannelSettings): boolean => kinds.includes('finding.escalated');
  return (
    (escalates(is) && !escalates(was)) || (takesCritical(is.kinds) && !takesCritical(was.kinds))
  );
}

/** Of a password or a webhook's address, the log tells only that it changed. */
export async function updateChannel(
  { tx, append, update }: SiteWrite,
  stored: ChannelRow,
  settings: Settings,
): Promise<void> {
  const [was, is] = [settingsOf(stored), settingsOf({ ...stored, ...settings })];
  const changes = changesBetween({ ...was, ...was.target }, { ...is, ...is.target });
  const secretChanged = secretsOf(stored.target) !== secretsOf(settings.target) || undefined;
  const data = { ...is, changes, secretChanged };
  const seq = append({ type: 'alert_channel.changed', subject: stored.id, data });
  const escalatesAfterSeq = joinsChain(was, is) ? seq : undefined;
  await update(alertChannels, stored, { ...settings, escalatesAfterSeq });
  // The change may be the cure, so what is waiting is tried at once.
  await changeDelivery(tx, stored, ({ waiting }) => ({
    waiting: waiting.map((each) => ({ ...each, retryAtMs: 0 })),
  }));
}

/** A stored password goes to no other server, or an admin could read it by changing the host. */
function withPassword(given: EmailTarget, known: (ChannelTarget | undefined)[]): EmailTarget {
  if (given.user === undefined) {
    if (given.password) throw refusal({ field: 'target.user', cause: 'needed_with_password' });
    return given;
  }
  const sameAccount = known
    .filter((each) => each?.type === 'email')
    .find((each) =>
      (['host', 'port', 'security', 'user'] as const).every((key) => each[key] === given[key]),
    );
  const password = given.password ?? sameAccount?.password;
  if (!password) throw refusal({ field: 'target.password', cause: 'needed_again' });
  return { ...given, password };
}

/** The targets of a site's channels, beginning with the one that last got a message through. */
export function lastUsedFirst(channels: ChannelRow[]): ChannelTarget[] {
  return [...channels]
    .sort((a, b) => (b.lastSentAtMs ?? 0) - (a.lastSentAtMs ?? 0))
    .map(({ target }) => target);
}

/** Fills in the secrets that are left out. A mail password may be that of another of the site's `channels`. */
export function completeTarget(
  given: ChannelInput['target'],
  channels: ChannelRow[],
  stored?: ChannelTarget,
): Target {
  if (stored?.type === 'subscription' || (stored && stored.type !== given.type))
    throw new Problem('invalid', 'target.type: cannot be changed; add another channel');
  if (given.type === 'email') return withPassword(given, [stored, ...lastUsedFirst(channels)]);
  if (given.url) return { ...given, url: given.url };
  if (!stored || stored.type === 'email') throw new Problem('invalid', 'target.url: is missing');
  return { ...stored, botSecret: given.botSecret ?? stored.botSecret };
}

export async function dropChannel({ find, append, remove }: SiteWrite, id: string): Promise<void> {
  const { name } = found(await find(alertChannels, { id }));
  append({ type: 'alert_channel.removed', subject: id, data: { name } });
  await remove(alertChannels, { id });
}
