import { eq } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import type { Member } from '../../../shared/members/api.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { dropCredentials, dropPassword, linkMakersOf } from '../access/identity.ts';
import { users } from '../access/tables.ts';
import { lockAccount, rolesOf, rulesOver } from './account.ts';
import { admit, membersOf } from './members.ts';
import { makePasswordLink, RESET } from './password-links.ts';

async function outsiderMayKnowPassword({ tx, site }: SiteWrite, userId: string): Promise<boolean> {
  const makerIds = await linkMakersOf(tx, userId);
  const admins = (await membersOf(tx, site.id)).filter(({ role }) => role === 'admin');
  const insiders = new Set([userId, ...admins.map(({ id }) => id)]);
  return !makerIds?.every((makerId) => insiders.has(makerId));
}

/** An address with no role anywhere may be another person's by now. Says whether it was such. */
async function startAfresh({ tx }: SiteWrite, { email, name }: Member): Promise<boolean> {
  const [known] = await tx.select().from(users).where(eq(users.email, email.toLowerCase()));
  if (!known) return false;
  await lockAccount(tx, known.id);
  if ((await rolesOf(tx, known.id)).length > 0) return false;
  await dropCredentials(tx, known.id);
  await tx.update(users).set({ name: name.trim() }).where(eq(users.id, known.id));
  return true;
}

/**
 * Gives someone a role, and a password link if they need one. Another site's admin may have made
 * the account and kept its password, and must not get in here by it.
 */
export async function invite(
  write: SiteWrite,
  origin: string,
  person: Member,
): Promise<string | null> {
  const isFresh = await startAfresh(write, person);
  const { id, isNew } = await admit(write, person);
  if (!isNew && !isFresh) {
    if (!(await outsiderMayKnowPassword(write, id))) return null;
    if (!(await rulesOver(write.tx, write.actor.id, id))) {
      throw new Problem(
        'account_elsewhere',
        `${person.email} has a password that another site's admin may know. Ask an admin of this site and all of theirs to add them, or have "shiftcheck reset-password" run for them on the server, and try again.`,
      );
    }
    await dropPassword(write.tx, id);
    write.append({ type: RESET, subject: id, data: { name: person.name } });
  }
  return makePasswordLink(write, origin, id);
}
