import { and, eq, isNull } from 'drizzle-orm';
import type { ApiToken } from '../../../shared/api-tokens/api.ts';
import { readEvents } from '../../core/log/read-events.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { apiTokens } from './tables.ts';

export async function liveToken(
  db: Db,
  token: string,
): Promise<typeof apiTokens.$inferSelect | undefined> {
  const [row] = await db
    .select()
    .from(apiTokens)
    .where(and(eq(apiTokens.tokenSha256, sha256Sync(token)), isNull(apiTokens.revokedAtMs)));
  return row;
}

/** Oldest first. The log says who made each. */
export async function tokensOf(db: Db, siteId: string): Promise<ApiToken[]> {
  const { id, name, scope, createdAtMs, revokedAtMs } = apiTokens;
  const tokens = await db
    .select({ id, name, scope, createdAtMs, revokedAtMs })
    .from(apiTokens)
    .where(eq(apiTokens.siteId, siteId))
    .orderBy(createdAtMs);
  const makings = await readEvents(db, siteId, ['api_token.created']);
  const byToken = new Map(makings.map((event) => [event.subject, event]));
  return tokens.map((token) => {
    const { actorId = '', actorName = '' } = byToken.get(token.id) ?? {};
    return { ...token, maker: { id: actorId, name: actorName } };
  });
}

/** Does nothing to a token that is unknown, or revoked already. */
export async function revokeToken(write: SiteWrite, id: string): Promise<void> {
  const token = await write.find(apiTokens, { id });
  if (token?.revokedAtMs !== null) return;
  write.append({ type: 'api_token.revoked', subject: id, data: { name: token.name } });
  await write.update(apiTokens, token, { revokedAtMs: write.nowMs });
}

export async function revokeTokensMadeBy(write: SiteWrite, userId: string): Promise<void> {
  for (const { id, maker } of await tokensOf(write.tx, write.site.id))
    if (maker.id === userId) await revokeToken(write, id);
}
