import { setTimeout as sleep } from 'node:timers/promises';
import type { BetterAuthOptions } from 'better-auth';
import { betterAuth } from 'better-auth/minimal';
import { type GenericOAuthConfig, genericOAuth } from 'better-auth/plugins/generic-oauth';
import type { Logger } from 'pino';
import type { SsoFailure } from '../../../shared/access/api.ts';
import { Problem } from '../../../shared/api/problems.ts';
import type { OidcSettings, Sso } from '../../core/api/identity.ts';
import {
  claimsOf,
  type Discovery,
  discover,
  discoveryUrl,
  PROVIDER_TIMEOUT_MS,
} from './provider.ts';
import { ADVICE, causeOf, reasonOf, type TokenError } from './sso-failure.ts';

const SIGN_IN = '/console/sign-in';

/** It keeps the page that was asked for, so that a second try or a password still leads there. */
function signInPage(query: Record<string, string>, to?: string): string {
  const search = String(new URLSearchParams(to ? { ...query, to } : query));
  return search ? `${SIGN_IN}?${search}` : SIGN_IN;
}

/** The provider's tokens have done their work once the user is known. */
const withoutTokens = {
  before: async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } }),
};

/** What one step has learned, for the log if it fails. It never holds a token. */
interface Facts {
  email?: string;
  /** The names of those that the provider sent. */
  claims?: string[];
  token?: TokenError;
  details: string[];
}

function providerConfig(
  settings: OidcSettings,
  discovery: Discovery,
  facts: Facts,
): GenericOAuthConfig {
  const { clientId, clientSecret, emailClaim } = settings;
  return {
    providerId: 'oidc',
    discoveryUrl: discoveryUrl(settings),
    clientId,
    clientSecret,
    authentication: 'basic',
    scopes: ['openid', 'email', 'profile'],
    requireIdTokenVerification: true,
    disableSignUp: true,
    async getUserInfo(tokens) {
      const claims = await claimsOf(discovery, tokens, emailClaim, (error) => {
        facts.details.push(reasonOf(error));
      });
      const { sub, [emailClaim]: email } = claims;
      facts.claims = Object.keys(claims);
      facts.email = typeof email === 'string' ? email.trim() : undefined;
      // Entra ID never sends this claim, so only an outright "false" counts, and only against `email`.
      const emailVerified = emailClaim !== 'email' || String(claims.email_verified) !== 'false';
      return { id: sub, sub, email: facts.email, emailVerified };
    },
  };
}

/** Signs in those whom an admin has added, matched by email. It makes no accounts. */
export function createSso(options: BetterAuthOptions, settings: OidcSettings, logger: Logger): Sso {
  // An instance of its own for each step: it waits for discovery, which must never hold up passwords.
  const authFor = (discovery: Discovery, facts: Facts) =>
    betterAuth({
      ...options,
      // The provider is asked only at sign-in, so this is how long someone removed there stays in.
      session: { ...options.session, expiresIn: settings.sessionHours * 3600 },
      databaseHooks: { account: { create: withoutTokens, update: withoutTokens } },
      onAPIError: { errorURL: SIGN_IN },
      logger: {
        level: 'error',
        log(_level, message, cause?: TokenError) {
          facts.details.push(message);
          if (!message.includes('authorization code')) return;
          const { status, error, error_description } = cause ?? {};
          facts.token = { status, error, error_description };
        },
      },
      plugins: [genericOAuth({ config: [providerConfig(settings, discovery, facts)] })],
    });

  /** Gives nothing if the provider cannot be used, or takes too long. */
  async function step(
    facts: Facts,
    run: (auth: ReturnType<typeof authFor>) => Promise<Response>,
  ): Promise<Response | undefined> {
    const late = sleep(PROVIDER_TIMEOUT_MS, undefined, { ref: false }).then(() =>
      Promise.reject(new Error('The provider took too long')),
    );
    const running = discover(settings).then((discovery) => run(authFor(discovery, facts)));
    return Promise.race([running, late]).catch((error) => void facts.details.push(reasonOf(error)));
  }

  function report(cause: SsoFailure, facts: Facts): void {
    logger.warn({ cause, advice: ADVICE[cause], ...facts }, 'single sign-on failed');
  }

  function fail(cause: SsoFailure, facts: Facts, page?: string): Response {
    report(cause, facts);
    return new Response(null, {
      status: 302,
      headers: { location: signInPage({ sso: cause }, page) },
    });
  }

  return {
    async start(page) {
      const facts = { details: [] };
      const body = {
        provider: 'oidc',
        callbackURL: page ?? '/console',
        errorCallbackURL: signInPage({}, page),
        disableRedirect: true,
      };
      const response = await step(facts, ({ api }) => api.signInSocial({ body, asResponse: true }));
      if (response?.ok) return response;
      report('provider_down', facts);
      throw new Problem('provider_down');
    },

    async finish(callback) {
      const facts: Facts = { details: [] };
      const response = await step(facts, (auth) => auth.handler(callback));
      if (!response) return fail('provider_down', facts);
      const location = response.headers.get('location');
      if (!location) return fail('failed', facts);
      const {
        error,
        error_description: description,
        to,
      } = Object.fromEntries(new URL(location, callback.url).searchParams);
      if (!error) return response;
      facts.details.push([error, description].filter(Boolean).join(': '));
      return fail(causeOf(error, new URL(callback.url), facts.token), facts, to);
    },
  };
}
