import { and, eq, inArray } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import type { Member } from '../../../shared/members/api.ts';
import { log } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import type { Db } from '../../platform/database.ts';
import { dropPassword, hasPassword } from '../access/identity.ts';
import { admit, membersOf } from './members.ts';
import { ISSUED, lockAccount, makePasswordLink, RESET, rulesOver } from './password-links.ts';

/** Any of them could have used their own link, and then changed the password to hide it. */
async function linkMakersSinceReset(db: Db, userId: string): Promise<string[]> {
  const events = await db
    .select({ type: log.type, atMs: log.atMs, actorId: log.actorId })
    .from(log)
    .where(
      and(
        inArray(log.siteId, db.select({ id: sites.id }).from(sites)),
        eq(log.subject, userId),
        inArray(log.type, [ISSUED, RESET]),
      ),
    )
    .orderBy(log.atMs);
  const resetAtMs = events.findLast(({ type }) => type === RESET)?.atMs ?? 0;
  return events
    .filter(({ type, atMs }) => type === ISSUED && atMs >= resetAtMs)
    .map(({ actorId }) => actorId);
}

async function outsiderMayKnowPassword({ tx, site }: SiteWrite, userId: string): Promise<boolean> {
  await lockAccount(tx, userId);
  if (!(await hasPassword(tx, userId))) return false;
  const admins = (await membersOf(tx, site.id)).filter(({ role }) => role === 'admin');
  const insiders = new Set([userId, ...admins.map(({ id }) => id)]);
  return (await linkMakersSinceReset(tx, userId)).some((makerId) => !insiders.has(makerId));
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
