import { hash } from 'node:crypto';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { serverBench } from '../hosting/cluster/testing/servers.ts';
import { freshDatabase } from '../testing/postgres.ts';
import { connect } from './database.ts';
import { migrate, migrationState } from './migrate.ts';
import { readMigrations } from './migration-files.ts';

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

test("a clone with Windows's line ends has the same migrations, and what it stored opens", async () => {
  const dir = mkdtempSync(join(tmpdir(), 'shiftcheck-crlf-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  cpSync('drizzle', dir, { recursive: true });
  const files = readdirSync(dir).filter((name) => name.endsWith('.sql'));
  const db = open(await freshDatabase());
  for (const [index, name] of files.entries()) {
    const text = readFileSync(join(dir, name), 'utf8').replaceAll('\n', '\r\n');
    writeFileSync(join(dir, name), text);
    await db.execute(sql`
      update drizzle.__drizzle_migrations set hash = ${hash('sha256', text)} where id = ${index + 1}`);
  }
  expect(readMigrations(dir)).toEqual(readMigrations());
  expect(await migrationState(db)).toEqual({ appliedCount: files.length, pending: [] });
});

test("the roles of Supabase's web API get no table of ours, and keep another program's", async () => {
  const bench = serverBench();
  onTestFinished(bench.close);
  const db = open((await bench.primary('--fsync=off')).url);
  await db.execute(`
    create role anon; create role authenticated;
    alter default privileges in schema public grant all on tables to anon, authenticated;
    create table theirs ()`);
  await migrate(db);
  const granted = await db.execute(`
    select distinct table_name from information_schema.table_privileges
    where grantee in ('anon', 'authenticated')`);
  expect([...granted]).toEqual([{ table_name: 'theirs' }]);
});
