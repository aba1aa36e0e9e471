import { eq, type SQL, sql, TransactionRollbackError } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { EVENTS } from '../../../shared/events/catalogue.ts';
import { type Difference, differences } from '../../core/log/compare-rows.ts';
import { decode } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import { UNLOGGED_COLUMNS, UNLOGGED_TABLES } from '../../core/log/unlogged.ts';
import { type SiteRow, sites } from '../../core/sites/tables.ts';
import { operators } from '../../features/operators/tables.ts';
import type { Db } from '../../platform/database.ts';
import { busySite, SECRETS } from '../../testing/busy-site.ts';
import { testServer } from '../../testing/server.ts';
import { verifySites } from './verify.ts';

const server = await testServer();
const { db } = server.deps;
const siteId = await busySite(server);
const site = (await db.select().from(sites).where(eq(sites.id, siteId)))[0] as SiteRow;
const events = await db.select().from(log);

type Column = { table: string; name: string; type: string };
const columns = await db.execute<Column>(sql`
  select table_name as table, column_name as name, data_type as type
  from information_schema.columns where table_schema = 'public'`);
const allTables = [...new Set(columns.map(({ table }) => table))];
const siteTables = allTables.filter(
  (table) => table === 'sites' || columns.some((c) => c.table === table && c.name === 'site_id'),
);

// The database's owner can take away what stops an accident.
for (const table of siteTables) await db.execute(`alter table ${table} disable trigger user`);
const foreignKeys = await db.execute(
  "select conrelid::regclass as owner, conname from pg_constraint where contype = 'f'",
);
for (const { owner, conname } of foreignKeys) {
  await db.execute(`alter table ${owner} drop constraint ${conname}`);
}

/** Another value of a column's type, even where it was null. */
const OTHER_VALUE: Record<string, (column: string) => string> = {
  uuid: () => 'gen_random_uuid()',
  text: (column) => `concat(${column}, 'x')`,
  boolean: (column) => `not coalesce(${column}, false)`,
  integer: (column) => `coalesce(${column}, 0) + 1000000`,
  bigint: (column) => `coalesce(${column}, 0) + 1000000`,
  jsonb: (column) => `coalesce(${column}, '{}') || '{"forged":1}'`,
};

function forged({ name, type }: Column): SQL {
  return sql.raw(`"${name}" = ${OTHER_VALUE[type]?.(`"${name}"`)}`);
}

/** What differs after some statements, which are then undone. */
async function differencesAfter(...statements: SQL[]): Promise<Difference[]> {
  const found: Difference[] = [];
  const tamper = async (tx: Db) => {
    for (const statement of statements) await tx.execute(statement);
    for await (const page of differences(tx, site)) found.push(...page);
    throw new TransactionRollbackError();
  };
  await expect(db.transaction(tamper)).rejects.toThrow(TransactionRollbackError);
  return found;
}

test('S10 every row that the sample site and the API wrote agrees with the log', async () => {
  expect((await verifySites(db)).map(({ fault }) => fault)).toEqual([undefined, undefined]);
});

describe.each(siteTables.filter((table) => !UNLOGGED_TABLES.includes(table)))('S10 %s', (table) => {
  const rows = sql.identifier(table);
  const ofSite = sql`${sql.raw(table === 'sites' ? 'id' : 'site_id')} = ${siteId}`;
  const oneRow = sql`ctid = (select ctid from ${rows} where ${ofSite} limit 1)`;
  const name = expect.stringMatching(`^${table}/`);
  const logged = columns.filter(
    (column) => column.table === table && !UNLOGGED_COLUMNS[table]?.includes(column.name),
  );

  // If this fails for a new table, have `busySite` write a row of it.
  test('a deleted row is named', async () => {
    expect(await differencesAfter(sql`delete from ${rows} where ${oneRow}`)).toMatchObject([
      { name, stored: null, logged: expect.any(String) },
    ]);
  });

  test('a change to any logged column is named', async () => {
    for (const column of logged) {
      const found = await differencesAfter(
        sql`update ${rows} set ${forged(column)} where ${oneRow}`,
      );
      expect(found[0], column.name).toMatchObject({ name, logged: expect.any(String) });
    }
  });

  test.skipIf(table === 'sites')('an added row is named', async () => {
    const changes = logged.filter((column) => column.name !== 'site_id').map(forged);
    const found = await differencesAfter(
      sql`create temporary table copy as select * from ${rows} where ${oneRow}`,
      sql`update copy set ${sql.join(changes, sql`, `)}`,
      sql`insert into ${rows} select * from copy`,
    );
    expect(found).toMatchObject([{ name, stored: expect.any(String), logged: null }]);
  });
});

test('S10 a new table is covered with no further step, and a new empty column changes nothing', async () => {
  const found = await differencesAfter(
    sql`alter table operators add column badge text`,
    sql`create table pumps (site_id uuid, code text, primary key (site_id, code))`,
    sql`insert into pumps values (${siteId}, 'P-1')`,
  );
  expect(found.map(({ name }) => name)).toEqual(['pumps/P-1']);
});

test('S10 what is listed as unlogged exists, and only the tables of the server belong to no site', () => {
  expect(siteTables).toEqual(expect.arrayContaining(UNLOGGED_TABLES));
  const unlogged = Object.entries(UNLOGGED_COLUMNS).flatMap(([table, paths]) =>
    paths.map((path) => expect.objectContaining({ table, name: path.split('.')[0] })),
  );
  expect([...columns]).toEqual(expect.arrayContaining(unlogged));
  expect(allTables.filter((table) => !siteTables.includes(table)).sort()).toEqual([
    ...['accounts', 'attempts', 'password_links', 'secrets', 'server_clock', 'sessions'],
    ...['setup_links', 'users', 'verifications'],
  ]);
});

test('every event has just the data that the catalogue describes', () => {
  for (const { type, data } of events.map(decode)) {
    expect(EVENTS[type].data.parse(data), type).toEqual(data);
  }
});

test('no event holds a secret, and a digest cannot be worked out without the key', async () => {
  const text = JSON.stringify(events);
  for (const secret of [...Object.values(SECRETS), site.digestKey]) {
    expect(text).not.toContain(secret);
  }

  const guess = { ...site, digestKey: '' };
  const { value } = await db.transaction((tx) => differences(tx, guess, ['operators']).next());
  expect(value).toHaveLength(await db.$count(operators, eq(operators.siteId, siteId)));
});
