import * as z from 'zod';
import { done, endpoint } from '../api/endpoint.ts';
import { filledText } from '../text.ts';

/** The event feed alone; all that a viewer may do; all that a supervisor may do. */
export const SCOPES = ['events', 'read', 'write'] as const;
export type Scope = (typeof SCOPES)[number];

const newTokenSchema = z.object({ name: filledText(100), scope: z.enum(SCOPES) });

export const apiTokenSchema = newTokenSchema.extend({
  id: z.string(),
  createdAtMs: z.number(),
  /** The admin who made it, with the name that they had then. */
  maker: z.object({ id: z.string(), name: z.string() }),
  revokedAtMs: z.number().nullable(),
});
export type ApiToken = z.infer<typeof apiTokenSchema>;

export const listApiTokens = endpoint({
  method: 'get',
  path: '/sites/{siteId}/api-tokens',
  summary: "List a site's API tokens",
  access: 'admin',
  response: z.array(apiTokenSchema),
});

export const createApiToken = endpoint({
  method: 'post',
  path: '/sites/{siteId}/api-tokens',
  summary: 'Make a token for another system. It is shown only now',
  access: 'admin',
  body: newTokenSchema,
  response: z.object({ id: z.string(), token: z.string() }),
});

export const revokeApiToken = endpoint({
  method: 'post',
  path: '/sites/{siteId}/api-tokens/{tokenId}/revoke',
  summary: 'Revoke an API token',
  access: 'admin',
  response: done,
});
