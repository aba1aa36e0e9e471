import { Problem } from '../../../shared/api/problems.ts';
import type { Member } from '../../../shared/members/api.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { dropPassword, linkMakersOf } from '../access/identity.ts';
import { admit, membersOf } from './members.ts';
import { lockAccount, makePasswordLink, RESET, rulesOver } from './password-links.ts';

async function outsiderMayKnowPassword({ tx, site }: SiteWrite, userId: string): Promise<boolean> {
  await lockAccount(tx, userId);
  const makerIds = await linkMakersOf(tx, userId);
  const admins = (await membersOf(tx, site.id)).filter(({ role }) => role === 'admin');
  const insiders = new Set([userId, ...admins.map(({ id }) => id)]);
  return !makerIds?.every((makerId) => insiders.has(makerId));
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
  const { id, isNew } = await admit(write, person);
  if (!isNew) {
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
