import * as z from 'zod';
import { channelSettingsSchema } from '../alerts/channel.ts';
import { ROLES } from '../api/endpoint.ts';
import { SCOPES } from '../api-tokens/api.ts';
import { abnormalitySchema } from '../checks/rules.ts';
import { findingEntrySchema, findingRefSchema } from '../findings/finding.ts';
import { newOutageSchema } from '../outages/outage.ts';
import { REQUEST_KINDS, type RequestKind } from '../protocol/request.ts';
import { lossSchema } from '../restores/api.ts';
import { planSchema, scheduleStatusSchema } from '../schedules/schedule.ts';
import { siteSettingsSchema } from '../sites/api.ts';
import { receiptSchema } from '../sync/receipt.ts';
import { stampSchema } from '../sync/stamp.ts';
import { faultSchema } from '../tasks/command.ts';
import { windowViewSchema } from '../windows/window.ts';
import { withChanges } from './changes.ts';
import type { EventGroup } from './groups.ts';

interface Entry<Shape extends z.ZodRawShape> {
  group: EventGroup;
  data: z.ZodObject<Shape>;
}

function event<Shape extends z.ZodRawShape>(group: EventGroup, shape: Shape): Entry<Shape> {
  return { group, data: z.object(shape) };
}

const named = { name: z.string() };
const member = { ...named, role: z.enum(ROLES) };
const noted = { note: z.string().optional() };
const ofRequest = { requestId: z.string() };
const ofCommand = { commandId: z.string() };
const ofDelivery = { ...ofCommand, commandSha256: z.string() };
const part = {
  sku: z.string(),
  quantity: z.int(),
  findingId: z.string(),
  findingTitle: z.string(),
};

const schedule = {
  ...planSchema.shape,
  checklistId: z.string(),
  title: z.string(),
  status: scheduleStatusSchema,
};

const findingNews = {
  ...findingRefSchema.omit({ id: true }).shape,
  cause: z.enum(['opened', 'reading', 'severity', 'reopened']),
  assignee: z.string().optional(),
  entry: findingEntrySchema,
};

/** Who made a request, and its verdict. The request itself is beside the event's data. */
const receipt = {
  ...stampSchema.pick({ by: true, tablet: true, flags: true }).shape,
  // These two are left out where the request's own time stands.
  time: receiptSchema.shape.time,
  callOffsetMs: z.number().optional(),
};

const GROUP_OF_NOUN: Record<string, EventGroup> = {
  finding: 'findings',
  task: 'tasks',
  handover: 'handovers',
};

const RECEIPTS = Object.fromEntries(
  REQUEST_KINDS.map((kind) => [
    `request.${kind}`,
    event(GROUP_OF_NOUN[kind.split('.')[0] ?? ''] ?? 'rounds', receipt),
  ]),
) as Record<ReceiptType, Entry<typeof receipt>>;

/**
 * Every type of event: its group in the audit trail, and its data. The log cannot be edited, and
 * auditors and other programs read it. So data never holds a secret, a released type or field stays,
 * and a field that is added later is optional.
 */
export const EVENTS = {
  ...RECEIPTS,
  'request.confirm': event('answers', {
    ...receipt,
    checkId: z.string(),
    abnormal: abnormalitySchema.optional(),
    version: z.int(),
  }),
  'request.rejected': event('rejected', {
    tablet: receipt.tablet,
    reason: z.string(),
    detail: z.string(),
  }),
  'photo.stored': event('answers', { sha256: z.string(), bytes: z.int() }),

  // Its subject is the id that the round would have had.
  'round.missed': event(
    'rounds',
    windowViewSchema.omit({ roundId: true, state: true, round: true }).shape,
  ),
  'round.archived': event('rounds', {}),
  'round.returned': event('rounds', {}),
  'handover.archived': event('handovers', {}),

  'finding.opened': event('findings', findingNews),
  'finding.worsened': event('findings', { ...findingNews, ...withChanges }),
  'finding.seen': event('findings', ofRequest),
  'finding.corrected': event('findings', ofRequest),
  'finding.reported': event('findings', ofRequest),
  'finding.commented': event('findings', ofRequest),
  'finding.rated': event('findings', { ...ofRequest, ...withChanges }),
  'finding.assigned': event('findings', { ...ofRequest, ...withChanges }),
  'finding.acknowledged': event('findings', ofRequest),
  'finding.closed': event('findings', ofRequest),
  'finding.reopened': event('findings', ofRequest),
  'finding.kept_open': event('findings', ofRequest),

  'task.opened': event('tasks', part),
  'task.claimed': event('tasks', { executionId: z.string(), operator: receipt.by }),
  'task.resumed': event('tasks', { executionId: z.string(), generation: z.int() }),
  'task.proposed': event('tasks', {}),
  'task.no_part': event('tasks', {}),
  'task.mismatch': event('tasks', {}),
  'task.matches': event('tasks', {}),
  'task.taken_over': event('tasks', {}),
  'task.sent_back': event('tasks', noted),
  'task.released': event('tasks', noted),
  'task.cancelled': event('tasks', noted),
  'task.authorised': event('tasks', {
    ...part,
    ...ofCommand,
    taskId: z.string(),
    // Above 1, it takes the place of the task's earlier order.
    version: z.int(),
    title: z.string(),
    price: z.string(),
  }),
  'task.authorisation_withdrawn': event('tasks', { ...ofCommand, reason: z.string() }),
  'task.verification_failed': event('tasks', { ...ofCommand, fault: faultSchema }),
  'task.flagged': event('tasks', {}),
  'task.carried_on': event('tasks', {}),
  'task.archived': event('tasks', {}),
  ORDER_AUTHORIZATION_DELIVERED: event('tasks', ofDelivery),
  ORDER_AUTHORIZATION_ACKNOWLEDGED: event('tasks', ofDelivery),

  'checklist.published': event('checklists', {
    title: z.string(),
    version: z.int(),
    digest: z.string(),
    ...withChanges,
  }),
  'checklist.retired': event('checklists', {}),
  'checklist.brought_back': event('checklists', {}),
  'outage.started': event('checklists', { ...newOutageSchema.shape, section: z.string() }),
  'outage.ended': event('checklists', {}),
  'schedule.created': event('schedules', schedule),
  'schedule.changed': event('schedules', { ...schedule, ...withChanges }),

  'operator.added': event('people', named),
  'operator.updated': event('people', {
    name: z.string().optional(),
    disabled: z.boolean().optional(),
    pinReset: z.boolean().optional(),
    ...withChanges,
  }),
  'member.added': event('people', member),
  'member.updated': event('people', { ...member, ...withChanges }),
  'member.removed': event('people', { ...named, role: z.null(), ...withChanges }),
  'member.password_link_issued': event('people', {}),
  'member.password_reset': event('people', named),

  'tablet.code_issued': event('tablets', {}),
  'tablet.enrolled': event('tablets', named),
  'tablet.updated': event('tablets', { ...named, parked: z.boolean(), ...withChanges }),
  // `sinceMs` is its last contact, or else its enrolment. It held `unsent` requests then.
  'tablet.silent': event('tablets', { ...named, sinceMs: z.number(), unsent: z.int() }),
  'tablet.revoked': event('tablets', named),

  'api_token.created': event('site', { ...named, scope: z.enum(SCOPES) }),
  'api_token.revoked': event('site', named),
  'alert_channel.added': event('site', channelSettingsSchema.shape),
  'alert_channel.changed': event('site', {
    ...channelSettingsSchema.shape,
    secretChanged: z.boolean().optional(),
    ...withChanges,
  }),
  'alert_channel.removed': event('site', named),
  'site.created': event('site', { ...siteSettingsSchema.shape, sample: z.boolean() }),
  'site.updated': event('site', { ...siteSettingsSchema.shape, ...withChanges }),
  'site.baselined': event('site', { rows: z.int() }),
  'site.restored': event('site', { backupAtMs: z.number(), loss: lossSchema.nullable() }),
  'site.recovered': event('site', {
    recovered: z.int(),
    rejected: z.int(),
    unreported: z.array(z.string()),
  }),
};

export type EventType = keyof typeof EVENTS;
export type ReceiptType = `request.${RequestKind}`;
export const EVENT_TYPES = Object.keys(EVENTS) as EventType[];
export type EventData<Type extends EventType> = z.infer<(typeof EVENTS)[Type]['data']>;

/** A type with its data. `data` may be left out where it needs no field. */
export type TypedEvent<Types extends EventType = EventType> = {
  [Type in Types]: Record<string, never> extends EventData<Type>
    ? { type: Type; data?: EventData<Type> }
    : { type: Type; data: EventData<Type> };
}[Types];

/** What an event's data calls its subject, if it names it. */
export function nameIn(data: EventData<EventType>): string | undefined {
  if ('title' in data) return data.title;
  if ('name' in data) return data.name;
  return 'section' in data ? data.section : undefined;
}
