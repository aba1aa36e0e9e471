import * as z from 'zod';
import { gradeSchema } from '../checks/rules.ts';
import { filledText, text } from '../text.ts';
import { webAddress } from '../web-address.ts';
import { LANGUAGES } from '../words/languages.ts';

/** For another system that follows a finding. A new channel has none of them. */
export const JOB_KINDS = [
  'finding.remarked',
  'finding.sent',
  'finding.assigned',
  'finding.closed',
] as const;

/** Each is the type of an event in the log. A digest counts them in this order, the rarest first. */
export const ALERT_KINDS = [
  'server.troubled',
  'task.stranded',
  'task.authorised',
  'round.missed',
  'round.reminder',
  'tablet.silent',
  'finding.overdue',
  'notice.raised',
  'finding.escalated',
  'finding.worsened',
  'finding.opened',
  ...JOB_KINDS,
] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];

/** What a channel can ask for. A critical answer has no event of its own: it comes as its finding's. */
export const CHANNEL_KINDS = ['answer.critical', ...ALERT_KINDS] as const;
export type ChannelKind = (typeof CHANNEL_KINDS)[number];

/** What people are alerted to, and what a new channel starts with. */
export const USUAL_KINDS = CHANNEL_KINDS.filter((kind) => !JOB_KINDS.some((job) => job === kind));

export const FINDING_KINDS: readonly AlertKind[] = ['finding.worsened', 'finding.opened'];

/** Either kind of finding will do, as nobody knows whether the next will open one or worsen one. */
export function takesCritical(kinds: readonly ChannelKind[]): boolean {
  return kinds.includes('answer.critical') || FINDING_KINDS.some((kind) => kinds.includes(kind));
}

/** What a channel is sent, which may be more than it asked for. */
export function kindsTold(kinds: readonly ChannelKind[]): ChannelKind[] {
  return CHANNEL_KINDS.filter((kind) =>
    kind === 'answer.critical' ? takesCritical(kinds) : kinds.includes(kind),
  );
}

export const SHAPES = ['plain', 'slack', 'teams', 'wecom', 'dingtalk', 'feishu'] as const;
export type Shape = (typeof SHAPES)[number];

export const SECURITIES = ['starttls', 'tls', 'none'] as const;
export type Security = (typeof SECURITIES)[number];

/** People's own subscriptions do not count. */
export const MAX_CHANNELS = 20;
export const DEFAULT_ACKNOWLEDGE_MINUTES = 15;
export const MAX_ACKNOWLEDGE_MINUTES = 1440;
export const MAX_ESCALATION_STEP = 99;

// The browser's pattern, which allows a plant's own `alerts@mailhub`.
export const mailbox = z
  .email({ pattern: z.regexes.html5Email, error: 'is not an email address' })
  .max(254);

const emailSchema = z.object({
  type: z.literal('email'),
  host: z.union([z.hostname(), z.ipv6()], 'is not a host name or an IP address'),
  port: z.int().min(1).max(65_535),
  security: z.enum(SECURITIES),
  user: filledText(254).optional(),
  /** Left out of a change, it stays, provided that it would go to the same server in the same way. */
  password: text(1000).min(1).optional(),
  from: mailbox,
  recipients: z.array(mailbox).min(1).max(50),
});
export type EmailTarget = z.infer<typeof emailSchema>;

const webhookSchema = z.object({
  type: z.enum(SHAPES),
  /** Left out of a change, it stays. */
  url: webAddress.optional(),
  /** The secret with which DingTalk or Feishu checks a signature. It stays while the address does. */
  botSecret: filledText(200).optional(),
});
export type WebhookTarget = z.infer<typeof webhookSchema> & { url: string };

/** Where a channel sends, with its secrets. */
export type Target = EmailTarget | WebhookTarget;

/** A member's own address, reached through the mail server of one of the site's email channels. */
const subscriberSchema = z.object({
  type: z.literal('subscription'),
  /** The server made it, to tell them of the findings that they are given. */
  asOwner: z.boolean().optional(),
});
export type ChannelTarget = Target | z.infer<typeof subscriberSchema>;

export function isOwnerMail({ target }: { target: { type: string; asOwner?: boolean } }): boolean {
  return !!target.asOwner;
}

export const subscriptionSchema = z.object({
  kinds: z.array(z.enum(CHANNEL_KINDS)).min(1, 'needs at least one kind of alert').max(20),
  language: z.enum(LANGUAGES),
  /** Of findings and notes. It starts as `low`, and stays if it is left out of a change. */
  lowestSeverity: gradeSchema.optional(),
});
export type Subscription = z.infer<typeof subscriptionSchema>;

export const channelInputSchema = subscriptionSchema.extend({
  name: filledText(100),
  /** How long its readers have before a High finding is escalated. Left out of a change, it stays. */
  acknowledgeMinutes: z.int().min(1).max(MAX_ACKNOWLEDGE_MINUTES).optional(),
  /** Escalation goes from the lowest step up. A new channel's is after the others'. */
  escalationStep: z.int().min(1).max(MAX_ESCALATION_STEP).optional(),
  target: z.discriminatedUnion('type', [emailSchema, webhookSchema]),
});
export type ChannelInput = z.infer<typeof channelInputSchema>;

/** Nothing of a reply is kept but a number, so that a channel cannot be used to read a network. */
export const failureSchema = z.object({
  kind: z.enum([
    'timeout',
    'refused',
    'unknown_host',
    'tls',
    'connection',
    'redirect',
    'status',
    'service',
    'unexpected_reply',
    'sign_in',
    'mail_refused',
    'some_recipients',
    'mail_busy',
    'mail_barred',
    'message_refused',
    'proxy',
    'no_mail_server',
  ]),
  /** An HTTP status, an SMTP reply code, or a chat service's own error code. */
  code: z.int().optional(),
  /** With `some_recipients`: the addresses that were refused for good, and those to try again. */
  refused: z.array(z.string()).optional(),
  deferred: z.array(z.string()).optional(),
});
export type Failure = z.infer<typeof failureSchema>;

/** A channel as it is shown and logged: with no secret, and only the origin of an address. */
export const channelSettingsSchema = channelInputSchema.extend({
  target: z.discriminatedUnion('type', [
    emailSchema.omit({ password: true }),
    z.object({ type: z.enum(SHAPES), origin: z.string() }),
    subscriberSchema,
  ]),
});
export type ChannelSettings = z.infer<typeof channelSettingsSchema>;

/** A message that the receiver would not take. `id` is the message's. */
const setAsideSchema = z.object({
  id: z.string(),
  title: z.string(),
  atMs: z.number(),
  failure: failureSchema,
});
export type SetAside = z.infer<typeof setAsideSchema>;

export const channelSchema = channelSettingsSchema.required().extend({
  id: z.string(),
  /** The latest few, until they are dismissed. */
  setAside: z.array(setAsideSchema),
  lastSentAtMs: z.number().nullable(),
  /** What went wrong with the last attempt, or with a message that is still waiting. */
  failure: failureSchema.nullable(),
  /** Of the message that is waiting. */
  failedAttempts: z.int(),
  retryAtMs: z.number().nullable(),
});
export type Channel = z.infer<typeof channelSchema>;
