// What ShiftCheck asks of the sign-on provider by itself. better-auth does the rest.
import * as z from 'zod';
import type { OidcSettings } from '../../core/api/identity.ts';

export const PROVIDER_TIMEOUT_MS = 10_000;

const claimsSchema = z.looseObject({ sub: z.string() });
export type Claims = z.infer<typeof claimsSchema>;

const discoverySchema = z.object({ userinfo_endpoint: z.string().optional() });
export type Discovery = z.infer<typeof discoverySchema>;

export function discoveryUrl({ issuer }: OidcSettings): string {
  return `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
}

async function getJson(url: string, headers?: Record<string, string>): Promise<unknown> {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(PROVIDER_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return response.json();
}

/** better-auth reads this too, but would not say why it could not. */
export async function discover(settings: OidcSettings): Promise<Discovery> {
  return discoverySchema.parse(await getJson(discoveryUrl(settings)));
}

/**
 * The claims of an ID token that has been verified. AD FS puts them all there, and others keep some
 * for their userinfo address, which is asked only if the `wanted` one is missing.
 */
export async function claimsOf(
  { userinfo_endpoint: userinfo }: Discovery,
  { idToken, accessToken }: { idToken?: string; accessToken?: string },
  wanted: string,
  onFailure: (error: unknown) => void,
): Promise<Claims> {
  const payload = Buffer.from(idToken?.split('.')[1] ?? '', 'base64url').toString();
  const claims = claimsSchema.parse(JSON.parse(payload));
  if (claims[wanted] || !userinfo) return claims;
  const more = await getJson(userinfo, { Authorization: `Bearer ${accessToken}` })
    .then(claimsSchema.parse)
    .catch(onFailure);
  // better-auth refuses them if `sub` is then not the token's.
  return { ...claims, ...more };
}
