import * as z from 'zod';
import { done, endpoint } from '../api/endpoint.ts';
import { checklistContentSchema, checklistVersionSchema } from './checklist.ts';

export const checklistSchema = z.object({
  id: z.string(),
  title: z.string(),
  latestVersion: z.int(),
  checkCount: z.int(),
  /** No new rounds start on it. Its history stays. */
  retired: z.boolean(),
});
export type Checklist = z.infer<typeof checklistSchema>;

export const listChecklists = endpoint({
  method: 'get',
  path: '/sites/{siteId}/checklists',
  summary: "List a site's checklists",
  access: 'viewer',
  response: z.array(checklistSchema),
});

export const listChecklistVersions = endpoint({
  method: 'get',
  path: '/sites/{siteId}/checklists/{checklistId}/versions',
  summary: "List a checklist's versions: the one in use, then the others, newest first",
  access: 'viewer',
  response: z.array(
    checklistVersionSchema
      .pick({ version: true, digest: true, publishedAtMs: true, publishedAs: true })
      .extend({ checkCount: z.int() }),
  ),
});

export const versionQuery = z.object({
  version: z.coerce.number().int().min(1).max(1e9).optional(),
});

export const getChecklistVersion = endpoint({
  method: 'get',
  path: '/sites/{siteId}/checklists/{checklistId}',
  summary: 'Get one version of a checklist; by default the latest',
  access: 'viewer',
  query: versionQuery,
  response: checklistVersionSchema,
});

export const publishChecklist = endpoint({
  method: 'post',
  path: '/sites/{siteId}/checklists/{checklistId}/versions',
  summary: 'Publish the version after `basedOn`; 0 with a new id makes a new checklist',
  access: 'supervisor',
  body: z.object({ basedOn: z.int().min(0), content: checklistContentSchema }),
  maxBodyBytes: 4_000_000,
  response: checklistVersionSchema,
});

export const retireChecklist = endpoint({
  method: 'put',
  path: '/sites/{siteId}/checklists/{checklistId}/retired',
  summary: 'Retire a checklist, or bring it back',
  access: 'supervisor',
  body: z.object({ retired: z.boolean() }),
  response: done,
});
