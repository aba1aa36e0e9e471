import { randomBytes } from 'node:crypto';
import { Command } from 'commander';
import { eq, like, or } from 'drizzle-orm';
import { SYSTEM, writeSite } from '../core/log/write-site.ts';
import { setPassword } from '../features/access/identity.ts';
import { memberships, users } from '../features/access/tables.ts';
import { RESET } from '../features/members/password-links.ts';
import type { Deps } from '../platform/deps.ts';
import { sha256Sync } from '../platform/secrets.ts';
import { attempts } from '../platform/tables.ts';
import { UserError } from '../platform/user-error.ts';
import { databaseSettings, dataOption } from './options.ts';
import { depsOn, withDatabase } from './with-database.ts';

/** Gives the new password. It is made here, so that none is ever in a shell's history. */
export async function resetPassword(deps: Deps, email: string): Promise<string> {
  const { db } = deps;
  const [user] = await db.select().from(users).where(eq(users.email, email));
  if (!user) {
    const admins = await db
      .selectDistinct({ email: users.email })
      .from(users)
      .innerJoin(memberships, eq(memberships.userId, users.id))
      .where(eq(memberships.role, 'admin'));
    const known = admins.map((admin) => admin.email).join(', ') || 'none yet';
    throw new UserError(`Nobody has the email ${email}. Admins: ${known}.`);
  }

  const password = randomBytes(15).toString('base64url');
  await setPassword(db, user.id, password);
  // Their wrong guesses also counted against their address, and which one that was is not kept.
  await db
    .delete(attempts)
    .where(or(eq(attempts.key, `account:${sha256Sync(email)}`), like(attempts.key, 'address:%')));
  for (const { siteId } of await db
    .select()
    .from(memberships)
    .where(eq(memberships.userId, user.id))) {
    await writeSite(deps, siteId, SYSTEM, async ({ append }) =>
      append({ type: RESET, subject: user.id, data: { name: user.name } }),
    );
  }
  return password;
}

export const resetPasswordCommand = new Command('reset-password')
  .description('give a console user a new password, and print it; the server may be running')
  .argument('<email>')
  .addOption(dataOption())
  .action(async (typed: string, options: { data: string }) => {
    const email = typed.trim().toLowerCase();
    const password = await withDatabase(databaseSettings(options), (db) =>
      resetPassword(depsOn(db), email),
    );
    console.log(`${email} is signed out everywhere, and can sign in now with:\n  ${password}`);
  });
