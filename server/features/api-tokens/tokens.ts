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
export async function revokeToken(write: SiteWrite, id: string): Promise<void> {
  const token = await write.find(apiTokens, { id });
  if (token?.revokedAtMs !== null) return;
  write.append({ type: 'api_token.revoked', subject: id, data: { name: token.name } });
  await write.update(apiTokens, token, { revokedAtMs: write.nowMs });
}
