import * as z from 'zod';
import { done, endpoint } from '../api/endpoint.ts';
import { filledText, text, uuid } from '../text.ts';

export const deviceSchema = z.object({
  id: z.string(),
  name: z.string(),
  enrolledAtMs: z.number(),
  revokedAtMs: z.number().nullable(),
  /** Set while it waits to be let back in, after a restore that lost its enrolment. */
  returnedAtMs: z.number().nullable(),
  /** A spare in a drawer: nobody waits to hear from it. */
  parked: z.boolean(),
  lastHeardAtMs: z.number().nullable(),
  /** How many requests it still had to send when it was last heard. */
  unsent: z.int(),
  /** How far its clock was ahead of the server's then. */
  clockOffsetMs: z.number(),
  /** The sync protocol that it spoke then. */
  protocol: z.int(),
});
export type Device = z.infer<typeof deviceSchema>;

export const enrolmentSchema = z.object({
  deviceId: z.string(),
  token: z.string(),
  siteId: z.string(),
  name: z.string(),
});
export type Enrolment = z.infer<typeof enrolmentSchema>;

export function enrolLink(origin: string, code: string): string {
  return `${origin}/enrol#${code}`;
}

export const enrolDevice = endpoint({
  method: 'post',
  path: '/devices/enrol',
  summary: "Trade a one-time code for a tablet's own token",
  access: 'public',
  body: z.object({
    code: text(40),
    name: filledText(100),
    /** The token that this tablet had until now. The enrolment that it belongs to is revoked. */
    formerToken: text(1000).optional(),
    /** The site that the tablet's work was made for. */
    formerSiteId: uuid.optional(),
  }),
  response: enrolmentSchema.extend({
    /** That site is this one, or the server has lost it. Either way its work is to be sent here (R5). */
    takesFormerWork: z.boolean().optional(),
  }),
});

export const createEnrolCode = endpoint({
  method: 'post',
  path: '/sites/{siteId}/enrol-codes',
  summary: 'Make a one-time code that enrols a tablet within a day',
  access: 'supervisor',
  response: z.object({ code: z.string(), expiresAtMs: z.number() }),
});

export const listDevices = endpoint({
  method: 'get',
  path: '/sites/{siteId}/devices',
  summary: "List a site's tablets, and when each was last heard",
  access: 'viewer',
  response: z.array(deviceSchema),
});

export const updateDevice = endpoint({
  method: 'put',
  path: '/sites/{siteId}/devices/{deviceId}',
  summary: 'Rename a tablet, or park it as a spare',
  access: 'supervisor',
  body: z.object({ name: filledText(100), parked: z.boolean() }),
  response: done,
});

export const revokeDevice = endpoint({
  method: 'post',
  path: '/sites/{siteId}/devices/{deviceId}/revoke',
  summary: 'Revoke a tablet. It keeps its unsent work, and can be enrolled again',
  access: 'supervisor',
  response: done,
});
