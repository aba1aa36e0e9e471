import type { RequestListener } from 'node:http';
import Provider from 'oidc-provider';

export const CLIENT = { clientId: 'rounds', clientSecret: 'test secret' };

/** Who signs in at the provider next. With no claims, it turns them away. */
export interface Visitor {
  sub: string;
  claims?: Record<string, unknown>;
}

/** A real OpenID provider. With `userinfo` off it puts every claim in the ID token, as AD FS does. */
export function providerAt(
  issuer: string,
  origin: string,
  visitor: () => Visitor,
  userinfo = true,
) {
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.clientId,
        client_secret: CLIENT.clientSecret,
        redirect_uris: [`${origin}/api/v1/sso/callback/oidc`],
      },
    ],
    claims: { email: ['email', 'email_verified'], profile: ['name', 'upn', 'preferred_username'] },
    features: { devInteractions: { enabled: false }, userinfo: { enabled: userinfo } },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...visitor().claims }) }),
  });
  const listener: RequestListener = async (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return provider.callback()(request, response);
    // Stands in for the person who signs in and consents.
    const { sub: accountId, claims } = visitor();
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope('openid email profile');
    const result = claims
      ? { login: { accountId }, consent: { grantId: await grant.save() } }
      : { error: 'access_denied', error_description: 'Not assigned to this application' };
    await provider.interactionFinished(request, response, result);
  };
  return listener;
}
