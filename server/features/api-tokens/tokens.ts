import { and, eq, isNull } from 'drizzle-orm';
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

/** Does nothing to a token that is unknown, or revoked already. */
export async function revokeToken(
  { tx, site, nowMs, append }: SiteWrite,
  tokenId: string,
): Promise<void> {
  const [revoked] = await tx
    .update(apiTokens)
    .set({ revokedAtMs: nowMs })
    .where(
      and(eq(apiTokens.siteId, site.id), eq(apiTokens.id, tokenId), isNull(apiTokens.revokedAtMs)),
    )
    .returning();
  if (revoked)
    append({ type: 'api_token.revoked', subject: tokenId, data: { name: revoked.name } });
}
