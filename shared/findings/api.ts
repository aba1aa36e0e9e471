import * as z from 'zod';
import { endpoint, pageOf, pageQuery } from '../api/endpoint.ts';
import { equipmentIdSchema } from '../equipment/equipment.ts';
import { text, uuid } from '../text.ts';
import { findingEntrySchema, findingSchema, severitySchema } from './finding.ts';

export const findingFilterSchema = z.object({
  /** `raised` has news that no supervisor has seen. An operator may have closed it since. */
  status: z.enum(['open', 'raised', 'closed']).optional(),
  severity: severitySchema.optional(),
  /** Part of the title, the place, the assignee or the work order's number. */
  search: text(100).optional(),
  /** The owner's whole name, in any case. */
  assignee: text(100).optional(),
  unassigned: z.enum(['true']).optional(),
  noDueDate: z.enum(['true']).optional(),
  noWorkOrder: z.enum(['true']).optional(),
  /** Open after its due date. */
  overdue: z.enum(['true']).optional(),
  /** Seen in this round. */
  roundId: uuid.optional(),
  /** Reported on this equipment, or seen by one of its checks. Merges are followed. */
  equipmentId: equipmentIdSchema.optional(),
});
export type FindingFilter = z.infer<typeof findingFilterSchema>;

export const listFindings = endpoint({
  method: 'get',
  path: '/sites/{siteId}/findings',
  summary: 'List findings, by default the most recently opened first',
  access: 'viewer',
  query: pageQuery.extend({
    ...findingFilterSchema.shape,
    /** `worst` has the open ones in the inbox's order, and then the closed ones, newest first. */
    order: z.enum(['newest', 'worst']).optional(),
  }),
  response: pageOf(findingSchema),
});

export const getRaisedFindings = endpoint({
  method: 'get',
  path: '/sites/{siteId}/raised-findings',
  summary: 'Count the new and worsened findings, and give the five most pressing',
  access: 'viewer',
  response: z.object({ count: z.int(), pressing: z.array(findingSchema) }),
});

export const listOwners = endpoint({
  method: 'get',
  path: '/sites/{siteId}/finding-owners',
  summary: 'List the names that a finding might be assigned to',
  access: 'viewer',
  response: z.object({
    /** Those who have been given a finding, the latest first. */
    earlier: z.array(z.string()),
    /** Names that closed findings keep, of people who have been removed or renamed. */
    former: z.array(z.string()),
    /** The site's supervisors, admins and operators. */
    people: z.array(z.string()),
  }),
});

export const getFinding = endpoint({
  method: 'get',
  path: '/sites/{siteId}/findings/{findingId}',
  summary: 'Get a finding, by its id or that of any answer which joined it',
  access: 'viewer',
  response: findingSchema,
});

export const listFindingEntries = endpoint({
  method: 'get',
  path: '/sites/{siteId}/findings/{findingId}/entries',
  summary: "List a finding's sightings, corrections and actions, the last to arrive first",
  access: 'viewer',
  query: pageQuery,
  response: pageOf(z.object({ seq: z.int(), entry: findingEntrySchema })),
});
