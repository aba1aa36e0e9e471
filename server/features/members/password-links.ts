import { and, eq, gt, type SQL } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { wholeRow } from '../../platform/many-rows.ts';
import { newToken, sha256Sync } from '../../platform/secrets.ts';
import { linkMakersOf, setPassword } from '../access/identity.ts';
import { passwordLinks, users } from '../access/tables.ts';
import { lockAccount, requireRuleOver, rolesOf, rulesOver } from './account.ts';

const LINK_MS = 7 * DAY_MS;
export const RESET = 'member.password_reset';

/** Its maker may have been dismissed since, or the account removed or given a role at another site. */
async function stillAllowed(
  db: Db,
  { userId, makerId }: typeof passwordLinks.$inferSelect,
): Promise<boolean> {
  return (await rolesOf(db, userId)).length > 0 && rulesOver(db, makerId, userId);
}

export async function makePasswordLink(
  { tx, site, actor, nowMs, append }: SiteWrite,
  origin: string,
  userId: string,
): Promise<string> {
  found((await rolesOf(tx, userId)).find(({ siteId }) => siteId === site.id));
  await requireRuleOver(tx, actor.id, userId);

  const token = newToken();
  append({ type: 'member.password_link_issued', subject: userId });
  await tx
    .insert(passwordLinks)
    .values({
      userId,
      makerId: actor.id,
      tokenSha256: sha256Sync(token),
      expiresAtMs: nowMs + LINK_MS,
    })
    .onConflictDoUpdate({ target: passwordLinks.userId, set: wholeRow(passwordLinks) });
  return `${origin}/console/password#${token}`;
}

/** A link that no longer works is deleted, or giving the role back would revive it. */
export async function dropLapsedLinks(tx: Db, makerId: string): Promise<void> {
  for (const link of await tx
    .select()
    .from(passwordLinks)
    .where(eq(passwordLinks.makerId, makerId))) {
    if (await stillAllowed(tx, link)) continue;
    await tx.delete(passwordLinks).where(eq(passwordLinks.tokenSha256, link.tokenSha256));
  }
}

function isLive(token: string, nowMs: number): SQL | undefined {
  return and(
    eq(passwordLinks.tokenSha256, sha256Sync(token)),
    gt(passwordLinks.expiresAtMs, nowMs),
  );
}

export async function passwordLinkWorks({ db, now }: Deps, token: string): Promise<boolean> {
  const [link] = await db.select().from(passwordLinks).where(isLive(token, now()));
  return link !== undefined && stillAllowed(db, link);
}

/** Gives the email of the account whose password it has set. */
export function spendPasswordLink(
  { db, now }: Deps,
  token: string,
  password: string,
): Promise<string> {
  return db.transaction(async (tx) => {
    const live = isLive(token, now());
    const [seen] = await tx.select().from(passwordLinks).where(live);
    if (seen) await lockAccount(tx, seen.userId);
    const [link] = await tx.delete(passwordLinks).where(live).returning();
    if (!link || !(await stillAllowed(tx, link))) throw new Problem('wrong_link');
    const earlier = await linkMakersOf(tx, link.userId);
    await setPassword(
      tx,
      link.userId,
      password,
      earlier && [...new Set([...earlier, link.makerId])],
    );
    const [user] = await tx.select().from(users).where(eq(users.id, link.userId));
    return found(user).email;
  });
}
