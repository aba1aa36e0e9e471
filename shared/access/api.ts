import * as z from 'zod';
import { done, endpoint, ROLES } from '../api/endpoint.ts';
import { siteSchema, siteSettingsSchema } from '../sites/api.ts';
import { filledText, text } from '../text.ts';
import { LANGUAGES } from '../words/languages.ts';

export const MIN_PASSWORD_LENGTH = 10;

export const emailSchema = z.email().max(200);
export const newPasswordSchema = text(128).min(MIN_PASSWORD_LENGTH);

export const sessionSchema = z.object({
  user: z.object({ id: z.string(), name: z.string(), email: z.string() }),
  sites: z.array(siteSchema.extend({ role: z.enum(ROLES) })),
  /** Sample sites that have been hidden, and that this person may show again. */
  hiddenSites: z.array(siteSchema),
});
export type Session = z.infer<typeof sessionSchema>;

export const setUp = endpoint({
  method: 'post',
  path: '/setup',
  summary: 'Make the first admin and site, with the token from the one-time link',
  access: 'public',
  body: z.object({
    token: text(100),
    name: filledText(100),
    email: emailSchema,
    password: newPasswordSchema,
    site: siteSettingsSchema,
    sampleRounds: z.boolean(),
    /** Of the samples. English if it is left out. */
    language: z.enum(LANGUAGES).optional(),
  }),
  response: done,
});

/** A POST, so that the token is in no address. */
export const linkCheck = {
  method: 'post',
  access: 'public',
  body: z.object({ token: text(100) }),
  response: z.object({ works: z.boolean() }),
} as const;

export const checkSetupLink = endpoint({
  ...linkCheck,
  path: '/setup/check',
  summary: 'Say whether the token from a set-up link still works, without using it',
});

export const signIn = endpoint({
  method: 'post',
  path: '/session',
  summary: 'Sign in to the console',
  access: 'public',
  body: z.object({ email: text(200), password: text(128) }),
  response: done,
});

export const getSession = endpoint({
  method: 'get',
  path: '/session',
  summary: 'Say who is signed in, and their role at each site',
  access: 'user',
  response: sessionSchema,
});

export const signOut = endpoint({
  method: 'delete',
  path: '/session',
  summary: 'Sign out',
  access: 'user',
  response: done,
});

export const changePassword = endpoint({
  method: 'put',
  path: '/password',
  summary: 'Change your own password, which signs you out everywhere else',
  access: 'user',
  body: z.object({ current: text(128), password: newPasswordSchema }),
  response: done,
});

export const getSignInWays = endpoint({
  method: 'get',
  path: '/sign-in-ways',
  summary: 'Say whether single sign-on is set up',
  access: 'public',
  response: z.object({ sso: z.boolean() }),
});

/** A page of the console, as a path with its query. It can name no other host. */
export const consolePage = z
  .string()
  .max(2000)
  .regex(/^\/console(\/[!-~]*)?$/, 'is not a page of the console');

export const startSso = endpoint({
  method: 'post',
  path: '/sso',
  summary: "Begin single sign-on, and get the provider's address to go to",
  access: 'public',
  /** `to` is where the browser goes once it is signed in. */
  query: z.object({ to: consolePage.optional() }),
  response: z.object({ url: z.string() }),
});

/** Why single sign-on failed. The browser is sent back to the sign-in page with one as `?sso=`. */
export const SSO_FAILURES = [
  'not_added',
  'no_email',
  'unverified',
  'client_refused',
  'denied',
  'bad_token',
  'expired',
  'provider_down',
  'failed',
] as const;
export type SsoFailure = (typeof SSO_FAILURES)[number];

export const finishSso = endpoint({
  method: 'get',
  path: '/sso/callback/oidc',
  summary: 'Where the provider sends the browser back to. It redirects to the console',
  access: 'public',
  response: 'text/html',
});
