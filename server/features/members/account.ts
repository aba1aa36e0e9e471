import { eq } from 'drizzle-orm';
import { refusal } from '../../../shared/api/causes.ts';
import type { Db } from '../../platform/database.ts';
import { memberships, users } from '../access/tables.ts';

// An account belongs to no site, so a site's lock does not guard it.

/** Keeps it from being used, renamed or ended just as it gets a role. Lock any sites first. */
export async function lockAccount(tx: Db, userId: string): Promise<void> {
  await tx.select({ id: users.id }).from(users).where(eq(users.id, userId)).for('no key update');
}

export function rolesOf(db: Db, userId: string): Promise<(typeof memberships.$inferSelect)[]> {
  return db.select().from(memberships).where(eq(memberships.userId, userId));
}

/** Whoever holds a link holds the account, so its maker must rule all that the account can reach. */
export async function rulesOver(db: Db, makerId: string, userId: string): Promise<boolean> {
  const mine = await rolesOf(db, makerId);
  const ruled = new Set(mine.filter(({ role }) => role === 'admin').map(({ siteId }) => siteId));
  return (await rolesOf(db, userId)).every(({ siteId }) => ruled.has(siteId));
}

export async function requireRuleOver(db: Db, adminId: string, userId: string): Promise<void> {
  if (!(await rulesOver(db, adminId, userId))) throw refusal({ cause: 'other_sites' }, 'forbidden');
}
