import * as z from 'zod';
import { emailSchema, linkCheck, newPasswordSchema } from '../access/api.ts';
import { done, endpoint, ROLES } from '../api/endpoint.ts';
import { filledText, text } from '../text.ts';

export const memberSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
});
export type Member = z.infer<typeof memberSchema>;

export const listMembers = endpoint({
  method: 'get',
  path: '/sites/{siteId}/members',
  summary: 'List who may use the console at this site, and in what role',
  access: 'admin',
  response: z.array(memberSchema),
});

export const addMember = endpoint({
  method: 'post',
  path: '/sites/{siteId}/members',
  summary: 'Give someone a role. A new account comes with a one-time link that sets its password',
  access: 'admin',
  body: z.object({ name: filledText(100), email: emailSchema, role: z.enum(ROLES) }),
  response: z.object({ link: z.string().nullable() }),
});

export const changeRole = endpoint({
  method: 'put',
  path: '/sites/{siteId}/members/{userId}',
  summary: "Change someone's role, or take it away with null. A site keeps one admin",
  access: 'admin',
  body: z.object({
    role: z.enum(ROLES).nullable(),
    /** Otherwise the API tokens that they made are revoked, unless they stay an admin. */
    keepTokens: z.boolean().optional(),
  }),
  response: done,
});

export const renameMember = endpoint({
  method: 'put',
  path: '/sites/{siteId}/members/{userId}/name',
  summary: "Correct someone's name. You must be an admin of all their sites",
  access: 'admin',
  body: z.object({ name: filledText(100) }),
  response: done,
});

export const issuePasswordLink = endpoint({
  method: 'post',
  path: '/sites/{siteId}/members/{userId}/password-link',
  summary: 'Make a one-time link that sets a password. You must be an admin of all their sites',
  access: 'admin',
  response: z.object({ link: z.string() }),
});

export const redeemPasswordLink = endpoint({
  method: 'post',
  path: '/password',
  summary: 'Set a password with the token from a one-time link, and sign in',
  access: 'public',
  body: z.object({ token: text(100), password: newPasswordSchema }),
  response: done,
});

export const checkPasswordLink = endpoint({
  ...linkCheck,
  path: '/password/check',
  summary: 'Say whether the token from a password link still works, without using it',
});
