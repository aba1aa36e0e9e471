import * as z from 'zod';
import { failureSchema } from '../alerts/channel.ts';
import { openConflictSchema } from '../answers/api.ts';
import { endpoint } from '../api/endpoint.ts';
import { deviceSchema } from '../devices/api.ts';
import { findingSchema } from '../findings/finding.ts';
import { handoverSchema } from '../handover/handover.ts';
import { noticeSchema } from '../notices/notice.ts';
import { oversightSchema } from '../rounds/oversight.ts';
import { troubleReportSchema } from '../storage/troubles.ts';
import { taskDetailSchema } from '../tasks/api.ts';
import { windowViewSchema } from '../windows/window.ts';
import { REASONS, URGENCIES } from './need.ts';

const needSchema = z.object({
  /** The same for as long as the item stays, and unlike any other's. */
  key: z.string(),
  reason: z.enum(REASONS),
  urgency: z.enum(URGENCIES),
  weight: z.number().optional(),
  who: z.enum(['operator', 'supervisor', 'admin']),
  sinceMs: z.number(),
  /** Where it is set, the request `notice.see` with this id deals with the item. */
  noticeId: z.string().optional(),
});

function about<const Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  shape: Shape,
): z.ZodObject<typeof needSchema.shape & { kind: z.ZodLiteral<Kind> } & Shape> {
  return z.object({ ...needSchema.shape, kind: z.literal(kind), ...shape });
}

const titled = { id: z.string(), title: z.string() };

export const inboxItemSchema = z.discriminatedUnion('kind', [
  about('finding', { finding: findingSchema }),
  about('notice', { notice: noticeSchema }),
  about('task', { detail: taskDetailSchema }),
  about('window', { window: windowViewSchema }),
  about('round', { ...titled, oversight: oversightSchema }),
  about('conflict', { conflict: openConflictSchema }),
  about('handover', { handover: handoverSchema.omit({ sheet: true }) }),
  about('tablet', { tablet: deviceSchema }),
  about('channel', { name: z.string(), failure: failureSchema.nullable() }),
  about('alerting', {}),
  about('unreached', { ...titled, count: z.int() }),
  about('server', { report: troubleReportSchema }),
  about('waiting', {}),
  about('recovery', {}),
]);
export type InboxItem = z.infer<typeof inboxItemSchema>;
export type InboxKind = InboxItem['kind'];
export type ItemOfKind<Kind extends InboxKind> = Extract<InboxItem, { kind: Kind }>;

export const MAX_INBOX_PAGE = 500;

export const getInbox = endpoint({
  method: 'get',
  path: '/sites/{siteId}/inbox',
  summary: 'List all that needs a supervisor or an admin, worst first',
  access: 'viewer',
  query: z.object({
    reason: z.enum(REASONS).optional(),
    offset: z.coerce.number().int().min(0).optional(),
    /** 50 by default. With 0, only the counts. */
    limit: z.coerce.number().int().min(0).max(MAX_INBOX_PAGE).optional(),
  }),
  response: z.object({
    /** Of the whole inbox, whatever the query, in the order of each reason's worst item. */
    counts: z.array(
      z.object({ reason: z.enum(REASONS), urgency: z.enum(URGENCIES), count: z.int() }),
    ),
    total: z.int(),
    items: z.array(inboxItemSchema),
  }),
});
export type Inbox = z.infer<typeof getInbox.response>;
