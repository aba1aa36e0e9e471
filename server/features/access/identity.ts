import { hashPassword } from 'better-auth/crypto';
import { betterAuth } from 'better-auth/minimal';
import { and, eq, getTableColumns, type SQL, sql } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import type { Identity, OidcSettings, User } from '../../core/api/identity.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { authOptions } from './better-auth.ts';
import { createSso } from './sso.ts';
import { accounts, passwordLinks, sessions, users } from './tables.ts';

export async function createIdentity(
  { db, logger }: Pick<Deps, 'db' | 'logger'>,
  origin: string,
  oidc?: OidcSettings,
): Promise<Identity> {
  const options = await authOptions(db, origin);
  const { api } = betterAuth({
    ...options,
    emailAndPassword: { enabled: true, disableSignUp: true },
  });

  return {
    sso: oidc && createSso(options, oidc, logger),
    async userOf(headers) {
      const user = (await api.getSession({ headers }))?.user;
      return user && { id: user.id, name: user.name, email: user.email };
    },
    async signIn(email, password) {
      const body = { email: email.trim(), password };
      const response = await api.signInEmail({ body, asResponse: true });
      if (response.status >= 500) throw new Error('Signing in failed');
      if (!response.ok) throw new Problem('wrong_password');
      return response.headers;
    },
    signOut: async (headers) => (await api.signOut({ headers, asResponse: true })).headers,
  };
}

const PASSWORD_PROVIDER = 'credential';

function passwordOf(userId: string): SQL | undefined {
  return and(eq(accounts.userId, userId), eq(accounts.providerId, PASSWORD_PROVIDER));
}

/** Who besides its owner may know a user's password, if they have one. Null if it could be anyone. */
export async function linkMakersOf(db: Db, userId: string): Promise<string[] | null> {
  const [account] = await db.select().from(accounts).where(passwordOf(userId));
  return account ? account.linkMakerIds : [];
}

/** Every account, also of a database that has not been upgraded and so names no link's maker. */
export function readAccounts(db: Db): Promise<(typeof accounts.$inferSelect)[]> {
  const linkMakerIds = sql<string[] | null>`to_jsonb(${accounts}) -> 'link_maker_ids'`;
  return db.select({ ...getTableColumns(accounts), linkMakerIds }).from(accounts);
}

/** Also ends the user's sessions and link, since the password may be in the wrong hands. */
export async function dropPassword(tx: Db, userId: string): Promise<void> {
  await tx.delete(sessions).where(eq(sessions.userId, userId));
  await tx.delete(passwordLinks).where(eq(passwordLinks.userId, userId));
  await tx.delete(accounts).where(passwordOf(userId));
}

/** Every way in: password, link, sessions, and the tie to a single sign-on identity. */
export async function dropCredentials(tx: Db, userId: string): Promise<void> {
  await dropPassword(tx, userId);
  await tx.delete(accounts).where(eq(accounts.userId, userId));
}

export async function setPassword(
  db: Db,
  userId: string,
  password: string,
  linkMakerIds: string[] | null = [],
): Promise<void> {
  const hash = await hashPassword(password);
  await db.transaction(async (tx) => {
    await dropPassword(tx, userId);
    await tx.insert(accounts).values({
      userId,
      accountId: userId,
      providerId: PASSWORD_PROVIDER,
      password: hash,
      linkMakerIds,
    });
  });
}

export async function addUser(db: Db, { id, name, email }: User): Promise<void> {
  // An admin vouches for the address, which is what lets single sign-on find the account by it.
  await db
    .insert(users)
    .values({ id, name: name.trim(), email: email.toLowerCase(), emailVerified: true });
}
