import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { freshDatabase } from '../testing/postgres.ts';
import { connect } from './database.ts';
import { migrate, migrationState } from './migrate.ts';

function open(url: string) {
  const { db, close } = connect(url);
  onTestFinished(close);
  return db;
}

test('processes that start together on an empty database migrate it once', async () => {
  const url = await freshDatabase({ empty: true });
  const { pending } = await migrationState(open(url));
  await Promise.all([open(url), open(url), open(url)].map((db) => migrate(db)));
  expect(await migrationState(open(url))).toEqual({ appliedCount: pending.length, pending: [] });
});

test.each([
  ['a later build', sql`insert into drizzle.__drizzle_migrations (hash) values ('later')`],
  ['a different build', sql`update drizzle.__drizzle_migrations set hash = 'other' where id = 1`],
])('S13 a database that %s has migrated is refused', async (_, change) => {
  const db = open(await freshDatabase());
  await db.execute(change);
  await expect(migrate(db)).rejects.toThrow('newer or different ShiftCheck');
});
