import type { SsoFailure } from '../../../shared/access/api.ts';

/** By better-auth's error code. */
const CAUSES = new Map<string, SsoFailure>([
  ['signup_disabled', 'not_added'],
  ['email_not_found', 'no_email'],
  ['account_not_linked', 'unverified'],
  ['invalid_code', 'client_refused'],
  ['unable_to_get_user_info', 'bad_token'],
  ['issuer_mismatch', 'bad_token'],
  ['oauth_provider_not_found', 'provider_down'],
]);

/** For the server's log, which is read by whoever can mend it. */
export const ADVICE: Record<SsoFailure, string> = {
  not_added: 'Add this email under People.',
  no_email: 'Have the provider send an email, or name one of these claims in --oidc-email-claim.',
  unverified: 'The provider says email_verified: false. Have it trust the emails in its directory.',
  client_refused: 'Check --oidc-client-id, and whether SHIFTCHECK_OIDC_CLIENT_SECRET has expired.',
  denied: "Look at the provider's own log, and at who it lets use this client.",
  bad_token: "Check this machine's clock, and that it can fetch the provider's keys.",
  expired: 'Sign-in took too long, or began at another address than --public-url.',
  provider_down: 'Check --oidc-issuer, and that this machine reaches and trusts it.',
  failed: 'See the detail.',
};

/** What the provider's token address answered, as better-auth reports it. */
export interface TokenError {
  status?: number;
  error?: string;
  error_description?: string;
}

export function causeOf(code: string, callback: URL, token: TokenError | undefined): SsoFailure {
  if (code === callback.searchParams.get('error')) return 'denied';
  if (code.includes('state')) return 'expired';
  if (token?.error === 'invalid_grant') return 'expired';
  if (token && (!token.status || token.status >= 500)) return 'provider_down';
  return CAUSES.get(code) ?? 'failed';
}

/** `fetch` keeps its reason, such as a certificate that is not trusted, in its error's cause. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.message}: ${reasonOf(error.cause)}` : error.message;
}
