import * as z from 'zod';
import { alertEvents } from '../alerts/events.ts';
import { ROLES } from '../api/endpoint.ts';
import { SCOPES } from '../api-tokens/api.ts';
import { contextSchema, verdictSchema } from '../checks/rules.ts';
import { documentEvents } from '../documents/events.ts';
import { findingEvents } from '../findings/events.ts';
import { type EventDefinition, type EventIn, event, withChanges } from '../log/event-table.ts';
import { noticeEvents } from '../notices/notice.ts';
import { extentSchema, outageTermsSchema } from '../outages/outage.ts';
import { KINDS, REPLICATED_ROWS } from '../protocol/kinds.ts';
import type { RequestKind } from '../protocol/request.ts';
import { registerEvents } from '../register/events.ts';
import { restoreEvents } from '../restores/events.ts';
import { planSchema, scheduleStatusSchema } from '../schedules/schedule.ts';
import { siteSettingsSchema } from '../sites/api.ts';
import { troubleReportSchema } from '../storage/troubles.ts';
import { receiptSchema } from '../sync/receipt.ts';
import type { ArchivedRow } from '../sync/row-set.ts';
import { stampSchema } from '../sync/stamp.ts';
import { taskEvents } from '../tasks/events.ts';
import { REMINDERS, windowViewSchema } from '../windows/window.ts';

const named = { name: z.string() };
const member = { ...named, role: z.enum(ROLES) };

const schedule = {
  ...planSchema.shape,
  checklistId: z.string(),
  title: z.string(),
  status: scheduleStatusSchema,
};

const window = windowViewSchema.omit({ roundId: true, state: true, round: true }).shape;

/** Who made a request, and its verdict. The request itself is beside the event's data. */
const receipt = {
  ...stampSchema.pick({ by: true, tablet: true, flags: true }).shape,
  // These two are left out where the request's own time stands.
  time: receiptSchema.shape.time,
  callOffsetMs: z.number().optional(),
  /** The checklist version that it was judged on, where that is not the number that it names. */
  onVersion: z.object({ version: z.int(), digest: z.string() }).optional(),
};

/** Set where a tablet told of the change after a restore: when it was first made. */
const givenBack = { asOfMs: z.number().optional() };

export type ReceiptType = `request.${RequestKind}`;
export type ArchiveType =
  `${Extract<(typeof REPLICATED_ROWS)[number], ArchivedRow>['name']}.archived`;

const receiptEvents = Object.fromEntries(
  Object.entries(KINDS).map(([kind, { group }]) => [`request.${kind}`, event(group, receipt)]),
) as Record<ReceiptType, EventDefinition<typeof receipt>>;

const archiveEvents = Object.fromEntries(
  REPLICATED_ROWS.flatMap((row) =>
    'group' in row ? [[`${row.name}.archived`, event(row.group, {})]] : [],
  ),
) as Record<ArchiveType, EventDefinition<Record<never, never>>>;

/**
 * Every type of event: its group in the audit trail, and its data. The log cannot be edited, and
 * auditors and other programs read it. So data never holds a secret, a released type or field stays,
 * and a field that is added later is optional.
 */
export const EVENTS = {
  ...receiptEvents,
  ...archiveEvents,
  'request.confirm': event('answers', {
    ...receipt,
    checkId: z.string(),
    ...verdictSchema.shape,
    judgedBy: contextSchema.optional(),
    version: z.int(),
  }),
  'request.rejected': event('rejected', {
    tablet: receipt.tablet,
    reason: z.string(),
    detail: z.string(),
  }),
  'photo.stored': event('answers', { sha256: z.string(), bytes: z.int() }),

  // Their subject is the id that the round would have.
  'round.missed': event('rounds', window),
  'round.reminder': event('rounds', { ...window, reminder: z.enum(REMINDERS) }),
  'round.returned': event('rounds', {}),
  ...findingEvents,
  ...noticeEvents,
  ...taskEvents,
  ...documentEvents,

  'checklist.published': event('checklists', {
    title: z.string(),
    version: z.int(),
    digest: z.string(),
    /** The version that it replaces, where that is not the number before. */
    basedOn: z.int().optional(),
    ...withChanges,
  }),
  'checklist.mapping_saved': event('checklists', { title: z.string(), version: z.int() }),
  'checklist.retired': event('checklists', givenBack),
  'checklist.brought_back': event('checklists', givenBack),
  'outage.started': event('checklists', {
    ...extentSchema.shape,
    ...outageTermsSchema.shape,
    section: z.string(),
  }),
  'outage.ended': event('checklists', {}),
  ...registerEvents,
  'schedule.created': event('schedules', schedule),
  'schedule.changed': event('schedules', { ...schedule, ...withChanges }),

  'operator.added': event('people', { ...named, ...withChanges }),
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
  ...alertEvents,
  'server.troubled': event('site', troubleReportSchema.shape),
  'site.created': event('site', { ...siteSettingsSchema.shape, sample: z.boolean() }),
  'site.updated': event('site', { ...siteSettingsSchema.shape, ...withChanges }),
  'site.hidden': event('site', {}),
  'site.shown': event('site', {}),
  'site.baselined': event('site', { rows: z.int() }),
  ...restoreEvents,
};

export type EventType = keyof typeof EVENTS;
export const EVENT_TYPES = Object.keys(EVENTS) as EventType[];
export type EventData<Type extends EventType> = z.infer<(typeof EVENTS)[Type]['data']>;
export type TypedEvent = EventIn<typeof EVENTS>;

/** What an event's data calls its subject, if it names it. */
export function nameIn(data: EventData<EventType>): string | undefined {
  if ('title' in data) return data.title;
  if ('name' in data) return data.name;
  return 'section' in data ? data.section : undefined;
}
