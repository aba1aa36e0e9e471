import { createApiToken, listApiTokens, revokeApiToken } from '../../../shared/api-tokens/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { newToken, sha256Sync } from '../../platform/secrets.ts';
import { apiTokens } from './tables.ts';
import { revokeToken, tokensOf } from './tokens.ts';

export const apiTokenRoutes: Route[] = [
  route(listApiTokens, ({ deps, params }) => tokensOf(deps.db, params.siteId)),

  route(createApiToken, ({ deps, caller, params: { siteId }, body }) =>
    writeSite(deps, siteId, caller, async ({ nowMs, newId, append, insert }) => {
      const [id, token] = [newId(), newToken()];
      append({ type: 'api_token.created', subject: id, data: body });
      await insert(apiTokens, { ...body, id, tokenSha256: sha256Sync(token), createdAtMs: nowMs });
      return { id, token };
    }),
  ),

  route(revokeApiToken, async ({ deps, caller, params }) => {
    await writeSite(deps, params.siteId, caller, (write) => revokeToken(write, params.tokenId));
    return {};
  }),
];
