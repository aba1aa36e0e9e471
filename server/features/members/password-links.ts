import { and, eq, gt } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { wholeRow } from '../../platform/many-rows.ts';
import { newToken, sha256Sync } from '../../platform/secrets.ts';
import { linkMakersOf, setPassword } from '../access/identity.ts';
import { memberships, passwordLinks, users } from '../access/tables.ts';

const LINK_MS = 7 * DAY_MS;
export const RESET = 'member.password_reset';

/** Keeps a link from being used just as its account is given a role at another site. */
export async function lockAccount(tx: Db, userId: string): Promise<void> {
  await tx.select({ id: users.id }).from(users).where(eq(users.id, userId)).for('no key update');
}

function rolesOf(db: Db, userId: string): Promise<(typeof memberships.$inferSelect)[]> {
  return db.select().from(memberships).where(eq(memberships.userId, userId));
}

/** Whoever holds a link holds the account, so its maker must rule all that the account can reach. */
export async function rulesOver(db: Db, makerId: string, userId: string): Promise<boolean> {
  const mine = await rolesOf(db, makerId);
  const ruled = new Set(mine.filter(({ role }) => role === 'admin').map(({ siteId }) => siteId));
  return (await rolesOf(db, userId)).every(({ siteId }) => ruled.has(siteId));
}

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
  if (!(await rulesOver(tx, actor.id, userId))) {
    throw new Problem('forbidden', 'They have a role at a site where you are no admin.');
  }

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

/** Gives the email of the account whose password it has set. */
export function spendPasswordLink(
  { db, now }: Deps,
  token: string,
  password: string,
): Promise<string> {
  return db.transaction(async (tx) => {
    const live = and(
      eq(passwordLinks.tokenSha256, sha256Sync(token)),
      gt(passwordLinks.expiresAtMs, now()),
    );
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
