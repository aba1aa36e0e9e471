import { setTimeout as sleep } from 'node:timers/promises';
import { type BetterAuthOptions, betterAuth } from 'better-auth';
import { genericOAuth } from 'better-auth/plugins/generic-oauth';
import { Problem } from '../../../shared/api/problems.ts';
import type { OidcSettings, Sso } from '../../core/api/identity.ts';

const PROVIDER_TIMEOUT_MS = 10_000;
const FAILED = '/console/sign-in?sso=failed';
/** The provider's tokens have done their work once the user is known. */
const withoutTokens = {
  before: async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } }),
};

/** Signs in those whom an admin has added, matched by email. It makes no accounts. */
export function createSso(
  options: BetterAuthOptions,
  { issuer, clientId, clientSecret }: OidcSettings,
): Sso {
  // An instance of its own for each step: it waits for discovery, which must never hold up passwords.
  const provider = () =>
    betterAuth({
      ...options,
      databaseHooks: { account: { create: withoutTokens, update: withoutTokens } },
      onAPIError: { errorURL: FAILED },
      plugins: [
        genericOAuth({
          config: [
            {
              providerId: 'oidc',
              discoveryUrl: `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`,
              clientId,
              clientSecret,
              authentication: 'basic',
              scopes: ['openid', 'email', 'profile'],
              requireIdTokenVerification: true,
              disableSignUp: true,
              // Entra ID never sends this claim, so only an outright "false" counts against an email.
              mapProfileToUser: (profile) => ({
                emailVerified: String(profile.email_verified) !== 'false',
              }),
            },
          ],
        }),
      ],
    });

  const inTime = (step: Promise<Response>): Promise<Response | undefined> =>
    Promise.race([
      step.catch(() => undefined),
      sleep(PROVIDER_TIMEOUT_MS, undefined, { ref: false }),
    ]);

  return {
    async start() {
      const body = {
        provider: 'oidc',
        callbackURL: '/console',
        errorCallbackURL: FAILED,
        disableRedirect: true,
      };
      const response = await inTime(provider().api.signInSocial({ body, asResponse: true }));
      if (!response?.ok) throw new Problem('provider_down');
      return response;
    },
    async finish(callback) {
      const response = await inTime(provider().handler(callback));
      return response?.headers.has('location')
        ? response
        : new Response(null, { status: 302, headers: { location: FAILED } });
    },
  };
}
