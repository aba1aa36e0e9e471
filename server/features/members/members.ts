import { eq } from 'drizzle-orm';
import { refusal } from '../../../shared/api/causes.ts';
import type { Role } from '../../../shared/api/endpoint.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { changesBetween } from '../../../shared/log/changes.ts';
import type { Member } from '../../../shared/members/api.ts';
import { byName } from '../../../shared/names.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { addUser } from '../access/identity.ts';
import { memberships, users } from '../access/tables.ts';
import { lockAccount } from './account.ts';

export async function membersOf(db: Db, siteId: string): Promise<Member[]> {
  const members = await db
    .select({ id: users.id, name: users.name, email: users.email, role: memberships.role })
    .from(memberships)
    .innerJoin(users, eq(users.id, memberships.userId))
    .where(eq(memberships.siteId, siteId))
    .orderBy(users.email);
  return members.sort(byName);
}

/** Gives a role to the account with this email, which is made if there is none. */
export async function admit(
  { tx, find, append, insert }: SiteWrite,
  { role, ...person }: Member,
): Promise<{ id: string; isNew: boolean }> {
  const [known] = await tx.select().from(users).where(eq(users.email, person.email.toLowerCase()));
  if (!known) await addUser(tx, person);
  const { id, name } = known ?? person;
  await lockAccount(tx, id);
  if (await find(memberships, { userId: id })) {
    throw refusal({ field: 'email', cause: 'has_role' }, 'taken');
  }
  append({ type: 'member.added', subject: id, data: { name, role } });
  await insert(memberships, { userId: id, role });
  return { id, isNew: !known };
}

/** Null takes the role away. Gives the person's name. */
export async function setRole(
  { tx, site, append, update, remove }: SiteWrite,
  userId: string,
  role: Role | null,
): Promise<string> {
  const members = await membersOf(tx, site.id);
  const { name, role: roleBefore } = found(members.find(({ id }) => id === userId));
  if (role !== 'admin' && !members.some((other) => other.role === 'admin' && other.id !== userId)) {
    throw new Problem('last_admin');
  }
  const changes = changesBetween({ role: roleBefore }, { role });
  if (role) {
    append({ type: 'member.updated', subject: userId, data: { name, role, changes } });
    await update(memberships, { userId }, { role });
  } else {
    append({ type: 'member.removed', subject: userId, data: { name, role, changes } });
    await remove(memberships, { userId });
  }
  return name;
}
