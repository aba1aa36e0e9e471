import { randomBytes } from 'node:crypto';
import { eq } from 'drizzle-orm';
import {
  addChannel,
  changeChannel,
  listChannels,
  removeChannel,
  testChannel,
} from '../../../shared/alerts/api.ts';
import { MAX_CHANNELS } from '../../../shared/alerts/channel.ts';
import { refusal } from '../../../shared/api/causes.ts';
import { byName } from '../../../shared/names.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import {
  channelOf,
  completeTarget,
  describeChange,
  dropChannel,
  settingsOf,
  viewOf,
} from './channels.ts';
import { sendTest } from './delivery.ts';
import { alertChannels } from './tables.ts';

export const alertRoutes: Route[] = [
  route(listChannels, async ({ deps, params }) => {
    const channels = await deps.db
      .select()
      .from(alertChannels)
      .where(eq(alertChannels.siteId, params.siteId))
      .orderBy(alertChannels.id);
    return channels.sort(byName).map(viewOf);
  }),

  route(addChannel, ({ deps, caller, params: { siteId }, body }) =>
    writeSite(deps, siteId, caller, async ({ tx, newId, append, insert }) => {
      if ((await tx.$count(alertChannels, eq(alertChannels.siteId, siteId))) >= MAX_CHANNELS)
        throw refusal({ cause: 'too_many_channels', limit: MAX_CHANNELS });
      const id = newId();
      const channel = { ...body, target: completeTarget(body.target) };
      const signingSecret = `whsec_${randomBytes(32).toString('base64')}`;
      // It follows the log from its own creation, so it replays no history.
      const cursor = append({
        type: 'alert_channel.added',
        subject: id,
        data: settingsOf(channel),
      });
      await insert(alertChannels, { ...channel, id, signingSecret, cursor });
      return { id, signingSecret: body.target.type === 'email' ? null : signingSecret };
    }),
  ),

  route(changeChannel, ({ deps, caller, params: { siteId, channelId }, body }) =>
    writeSite(deps, siteId, caller, async ({ find, append, update }) => {
      const stored = found(await find(alertChannels, { id: channelId }));
      const channel = { ...body, target: completeTarget(body.target, stored.target) };
      const data = describeChange(stored, channel);
      append({ type: 'alert_channel.changed', subject: channelId, data });
      // The change may be the cure, so a message that is waiting is tried at once.
      await update(alertChannels, stored, { ...channel, retryAtMs: null });
      return {};
    }),
  ),

  route(removeChannel, async ({ deps, caller, params }) => {
    await writeSite(deps, params.siteId, caller, (write) => dropChannel(write, params.channelId));
    return {};
  }),

  route(testChannel, async ({ deps, params: { siteId, channelId } }) => ({
    failure: await sendTest(deps, await channelOf(deps.db, siteId, channelId)),
  })),
];
