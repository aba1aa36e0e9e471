import * as z from 'zod';
import { done, endpoint } from '../api/endpoint.ts';
import { filledText, text } from '../text.ts';
import { isTimeZone } from '../time.ts';

/** Intl takes these although they are no zones: to it CST is Chicago, never China. Temporal throws. */
const ABBREVIATION =
  /^(AC|AE|AG|AR|AS|BE|BS|CA|CN|CS|CT|EA|EC|IE|IS|JS|MI|NE|NS|PL|PN|PR|PS|SS|VS)T$/i;

export const siteSettingsSchema = z.object({
  name: filledText(100),
  timeZone: text(60).refine(
    (name) => isTimeZone(name) && !ABBREVIATION.test(name),
    'is not a time zone such as Asia/Shanghai',
  ),
  /** Whom an operator calls about something that cannot wait for signal. */
  callNumber: text(60).optional(),
  /** A tablet asks for the PIN again after this long untouched. */
  idleMinutes: z.int().min(1).max(720).optional(),
});
export type SiteSettings = z.infer<typeof siteSettingsSchema>;

export const DEFAULT_IDLE_MINUTES = 15;

export const siteSchema = siteSettingsSchema.extend({
  id: z.string(),
  /** Its people and its history are generated. */
  sample: z.boolean(),
  /** A sample site that is in nobody's console or inbox. */
  hidden: z.boolean().optional(),
});
export type Site = z.infer<typeof siteSchema>;

export const createSite = endpoint({
  method: 'post',
  path: '/sites',
  summary: 'Add a site. The caller, who must be an admin of another, becomes its admin',
  access: 'user',
  body: siteSettingsSchema,
  response: siteSchema,
});

export const updateSite = endpoint({
  method: 'put',
  path: '/sites/{siteId}',
  summary: "Change a site's settings",
  access: 'admin',
  body: siteSettingsSchema,
  response: siteSchema,
});

export const hideSite = endpoint({
  method: 'put',
  path: '/sites/{siteId}/hidden',
  summary: "Take a sample site out of everybody's console and inbox, or show it again",
  access: 'admin',
  body: z.object({ hidden: z.boolean() }),
  response: done,
});
