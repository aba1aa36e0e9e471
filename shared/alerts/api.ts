import * as z from 'zod';
import { done, endpoint } from '../api/endpoint.ts';
import { channelInputSchema, channelSchema, failureSchema, subscriptionSchema } from './channel.ts';

export const listChannels = endpoint({
  method: 'get',
  path: '/sites/{siteId}/alert-channels',
  summary: "List a site's alert channels, and how each is faring",
  access: 'admin',
  response: z.array(channelSchema),
});

export const addChannel = endpoint({
  method: 'post',
  path: '/sites/{siteId}/alert-channels',
  summary: "Add an alert channel. A webhook's signing secret is shown only now",
  access: 'admin',
  body: channelInputSchema,
  response: z.object({ id: z.string(), signingSecret: z.string().nullable() }),
});

export const changeChannel = endpoint({
  method: 'put',
  path: '/sites/{siteId}/alert-channels/{channelId}',
  summary: 'Change an alert channel, but not its type. Secrets that are left out stay',
  access: 'admin',
  body: channelInputSchema,
  response: done,
});

export const removeChannel = endpoint({
  method: 'delete',
  path: '/sites/{siteId}/alert-channels/{channelId}',
  summary: 'Remove an alert channel, with whatever it has not sent',
  access: 'admin',
  response: done,
});

export const testChannel = endpoint({
  method: 'post',
  path: '/sites/{siteId}/alert-channels/{channelId}/test',
  summary: 'Send a test message, and wait for the outcome',
  access: 'admin',
  response: z.object({ failure: failureSchema.nullable() }),
});

export const dismissSetAside = endpoint({
  method: 'delete',
  path: '/sites/{siteId}/alert-channels/{channelId}/set-aside/{messageId}',
  summary: 'Dismiss a message that was set aside, and those that were set aside before it',
  access: 'admin',
  response: done,
});

export const getSubscription = endpoint({
  method: 'get',
  path: '/sites/{siteId}/alert-subscription',
  summary: 'Get your own subscription to alerts by email',
  access: 'supervisor',
  response: z.object({ hasMailServer: z.boolean(), channel: channelSchema.nullable() }),
});

export const subscribe = endpoint({
  method: 'put',
  path: '/sites/{siteId}/alert-subscription',
  summary: "Have alerts mailed to your account's address, or change which",
  access: 'supervisor',
  body: subscriptionSchema,
  response: done,
});

export const unsubscribe = endpoint({
  method: 'delete',
  path: '/sites/{siteId}/alert-subscription',
  summary: 'End your own subscription to alerts',
  access: 'supervisor',
  response: done,
});

export const listFindingAlerts = endpoint({
  method: 'get',
  path: '/sites/{siteId}/findings/{findingId}/alerts',
  summary: 'List who was told of a High finding and when, the latest 100, oldest first',
  access: 'viewer',
  response: z.array(
    z.object({
      seq: z.int(),
      atMs: z.number(),
      /** `sent` is a message that was accepted. The others are steps of escalation. */
      what: z.enum(['sent', 'again', 'next']),
      channels: z.array(z.string()),
    }),
  ),
});

export const listMailedOwners = endpoint({
  method: 'get',
  path: '/sites/{siteId}/mailed-owners',
  summary: 'List the names of those who are mailed when a finding is assigned to them',
  access: 'viewer',
  response: z.array(z.string()),
});
