import * as z from 'zod';
import { failureSchema } from '../alerts/channel.ts';
import { endpoint } from '../api/endpoint.ts';
import { findingSchema } from '../findings/finding.ts';
import { MAX_NOTE_LENGTH } from '../findings/kinds.ts';
import { workOrderInputSchema } from '../findings/work-kinds.ts';
import { filledText } from '../text.ts';

const path = '/sites/{siteId}/findings/{findingId}';

export const setWorkOrder = endpoint({
  method: 'put',
  path: `${path}/work-order`,
  summary: "Set a finding's work order. It is safe to repeat, and acknowledges nothing",
  access: 'supervisor',
  body: workOrderInputSchema.extend({
    /** Many systems number their jobs. */
    number: z.union([workOrderInputSchema.shape.number, z.int()]),
    url: workOrderInputSchema.shape.url.nullable(),
  }),
  response: findingSchema,
});

export const closeFinding = endpoint({
  method: 'post',
  path: `${path}/close`,
  summary: 'Close a finding whose job is done. It is safe to repeat, and fails if it stays open',
  access: 'supervisor',
  body: z.object({
    note: filledText(MAX_NOTE_LENGTH),
    /** When the work was done. If the fault has been seen since, the finding stays open. */
    doneAt: z.iso
      .datetime({ offset: true, error: 'is not a time such as 2027-03-01T14:30:00Z' })
      .optional(),
  }),
  response: findingSchema,
});

export const getCmms = endpoint({
  method: 'get',
  path: '/sites/{siteId}/cmms',
  summary: 'Say whether the site has a channel that takes the findings sent to a CMMS',
  access: 'viewer',
  response: z.object({ connected: z.boolean() }),
});

const deliverySchema = z.object({
  /** An `undelivered` one will not be tried again: it was refused for good, or its channel has gone. */
  state: z.enum(['unsent', 'waiting', 'delivered', 'undelivered']),
  /** When it was delivered, or else sent. */
  atMs: z.number().optional(),
  /** While it waits: what went wrong with its channel's last attempt. */
  failure: failureSchema.optional(),
});
export type Delivery = z.infer<typeof deliverySchema>;

export const getDelivery = endpoint({
  method: 'get',
  path: `${path}/delivery`,
  summary: 'Say what became of the last time that a finding was sent to the CMMS',
  access: 'viewer',
  response: deliverySchema,
});

export const listDeliveries = endpoint({
  method: 'get',
  path: '/sites/{siteId}/cmms/deliveries',
  summary: 'Say what became of each open finding that has been sent to the CMMS',
  access: 'viewer',
  response: z.array(deliverySchema.extend({ findingId: z.string() })),
});

export const countOwned = endpoint({
  method: 'get',
  path: '/sites/{siteId}/members/{userId}/owned-findings',
  summary: 'Count the open findings that removing this person would leave with no owner',
  access: 'admin',
  response: z.object({ count: z.int() }),
});
