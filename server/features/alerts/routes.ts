import {
  addChannel,
  changeChannel,
  dismissSetAside,
  getSubscription,
  listChannels,
  listFindingAlerts,
  listMailedOwners,
  removeChannel,
  subscribe,
  testChannel,
  unsubscribe,
} from '../../../shared/alerts/api.ts';
import { MAX_CHANNELS, MAX_ESCALATION_STEP } from '../../../shared/alerts/channel.ts';
import { refusal } from '../../../shared/api/causes.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import {
  changeDelivery,
  channelOf,
  channelsOf,
  completeTarget,
  createChannel,
  dropChannel,
  updateChannel,
  viewOf,
  withDefaults,
} from './channels.ts';
import { sendTest } from './delivery.ts';
import { mailedOwners } from './owner-mail.ts';
import { mailServerIn, saveSubscription, subscriptionIn } from './subscriptions.ts';
import { toldOf } from './told.ts';

export const alertRoutes: Route[] = [
  route(listChannels, async ({ deps, params }) =>
    (await channelsOf(deps.db, params.siteId)).map(viewOf),
  ),

  route(addChannel, ({ deps, caller, params: { siteId }, body }) =>
    writeSite(deps, siteId, caller, async (write) => {
      const others = (await channelsOf(write.tx, siteId)).filter((each) => !each.subscriberId);
      if (others.length >= MAX_CHANNELS)
        throw refusal({ cause: 'too_many_channels', limit: MAX_CHANNELS });
      const lastStep = Math.max(0, ...others.map((each) => withDefaults(each).escalationStep));
      const { id, signingSecret } = await createChannel(write, {
        escalationStep: Math.min(lastStep + 1, MAX_ESCALATION_STEP),
        ...body,
        target: completeTarget(body.target, others),
      });
      return { id, signingSecret: body.target.type === 'email' ? null : signingSecret };
    }),
  ),

  route(changeChannel, ({ deps, caller, params: { siteId, channelId }, body }) =>
    writeSite(deps, siteId, caller, async (write) => {
      const stored = await channelOf(write.tx, siteId, channelId);
      const target = completeTarget(body.target, await channelsOf(write.tx, siteId), stored.target);
      await updateChannel(write, stored, { ...body, target });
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

  route(dismissSetAside, async ({ deps: { db }, params: { siteId, channelId, messageId } }) => {
    // Those that were set aside after the admin looked stay.
    await changeDelivery(db, await channelOf(db, siteId, channelId), ({ setAside }) => ({
      setAside: setAside.slice(setAside.findIndex(({ id }) => id === messageId) + 1),
    }));
    return {};
  }),

  route(getSubscription, async ({ deps, caller, params }) => {
    const channels = await channelsOf(deps.db, params.siteId);
    const own = subscriptionIn(channels, caller.id);
    return { hasMailServer: !!mailServerIn(channels), channel: own ? viewOf(own) : null };
  }),

  route(subscribe, async ({ deps, caller, params, body }) => {
    await writeSite(deps, params.siteId, caller, (write) => saveSubscription(write, body));
    return {};
  }),

  route(unsubscribe, ({ deps, caller, params: { siteId } }) =>
    writeSite(deps, siteId, caller, async (write) => {
      const own = subscriptionIn(await channelsOf(write.tx, siteId), caller.id);
      if (own) await dropChannel(write, own.id);
      return {};
    }),
  ),

  route(listMailedOwners, async ({ deps, params }) =>
    (await mailedOwners(deps.db, params.siteId)).map(({ name }) => name),
  ),

  route(listFindingAlerts, ({ deps, params }) => toldOf(deps.db, params.siteId, params.findingId)),
];
