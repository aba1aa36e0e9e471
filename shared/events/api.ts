import * as z from 'zod';
import { endpoint } from '../api/endpoint.ts';
import { outcomeSchema } from '../sync/receipt.ts';
import { EVENT_TYPES, EVENTS } from './catalogue.ts';

const commonSchema = z.object({
  seq: z.int(),
  atMs: z.number(),
  actor: z.object({ kind: z.enum(['user', 'tablet', 'system']), id: z.string(), name: z.string() }),
  subject: z.string().nullable(),
  /** These two are null unless the event is a receipt. */
  outcome: outcomeSchema.nullable(),
  request: z.unknown(),
  hash: z.string(),
});

const typeSchemas = EVENT_TYPES.map((type) =>
  z.object({ type: z.literal(type), data: EVENTS[type].data }),
);

const eventSchema = commonSchema.and(z.union(typeSchemas));
export type SiteEvent = z.infer<typeof eventSchema>;

export const followEvents = endpoint({
  method: 'get',
  path: '/sites/{siteId}/events',
  summary: "Follow a site's log, oldest first. A cursor that a restore has undone gets 409",
  access: 'viewer',
  query: z.object({
    cursor: z
      .string()
      .regex(/^\d{1,15}\.[0-9a-f]{64}$/, "is not an event's seq and hash, joined by a dot")
      .optional(),
    limit: z.coerce.number().int().min(1).max(1000).optional(),
  }),
  response: z.object({ events: z.array(eventSchema), cursor: z.string(), more: z.boolean() }),
});
