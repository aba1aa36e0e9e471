import { boolean, index, pgTable, primaryKey, text, timestamp, uuid } from 'drizzle-orm/pg-core';
import type { Role } from '../../../shared/api/endpoint.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

// The first four tables have the shapes that better-auth asks for.

const time = () => timestamp({ withTimezone: true });
const record = () => ({
  id: uuid().primaryKey().defaultRandom(),
  createdAt: time().notNull().defaultNow(),
  updatedAt: time().notNull().defaultNow(),
});

export const users = pgTable('users', {
  ...record(),
  name: text().notNull(),
  email: text().notNull().unique(),
  emailVerified: boolean().notNull().default(false),
  image: text(),
});

const userId = () =>
  uuid()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' });

export const sessions = pgTable('sessions', {
  ...record(),
  userId: userId(),
  token: text().notNull().unique(),
  expiresAt: time().notNull(),
  ipAddress: text(),
  userAgent: text(),
});

export const accounts = pgTable('accounts', {
  ...record(),
  userId: userId(),
  accountId: text().notNull(),
  providerId: text().notNull(),
  password: text(),
  accessToken: text(),
  refreshToken: text(),
  idToken: text(),
  accessTokenExpiresAt: time(),
  refreshTokenExpiresAt: time(),
  scope: text(),
  /**
   * Those whose links have set this password since it was last reset. Any of them could have used
   * their own link, and then changed the password to hide it. Null where that is not known.
   */
  linkMakerIds: uuid().array(),
});

export const verifications = pgTable('verifications', {
  ...record(),
  identifier: text().notNull(),
  value: text().notNull(),
  expiresAt: time().notNull(),
});

export const memberships = pgTable(
  'memberships',
  { siteId: siteId(), userId: userId(), role: text().$type<Role>().notNull() },
  (table) => [
    primaryKey({ columns: [table.siteId, table.userId] }),
    index('memberships_of_user').on(table.userId),
  ],
);

export const setupLinks = pgTable('setup_links', {
  tokenSha256: text().primaryKey(),
  expiresAtMs: wholeNumber().notNull(),
});

/** A user has one at most, so a new link ends the one before. */
export const passwordLinks = pgTable('password_links', {
  userId: uuid()
    .primaryKey()
    .references(() => users.id),
  tokenSha256: text().notNull().unique('password_links_token'),
  makerId: uuid().notNull(),
  expiresAtMs: wholeNumber().notNull(),
});
