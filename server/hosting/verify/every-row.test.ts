import { eq, type SQL, sql, TransactionRollbackError } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { EVENTS } from '../../../shared/events/catalogue.ts';
import { getCompliance } from '../../../shared/records/api.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { found } from '../../core/api/route.ts';
import { differences } from '../../core/log/compare-rows.ts';
import { decode } from '../../core/log/read-events.ts';
import { rowName } from '../../core/log/row-digests.ts';
import { type SiteTable, siteColumn, siteTables } from '../../core/log/site-tables.ts';
import { log } from '../../core/log/tables.ts';
import { SERVER_TABLES, UNCHECKED, WORKED_OUT } from '../../core/log/unlogged.ts';
import { sites } from '../../core/sites/tables.ts';
import { operators } from '../../features/operators/tables.ts';
import type { Db } from '../../platform/database.ts';
import { busySite, SECRETS } from '../../testing/busy-site.ts';
import { faultsIn } from '../../testing/faults.ts';
import { testServer } from '../../testing/server.ts';
import { MAX_NAMED_A_TABLE, type Verdict, verdictsIn } from './verify.ts';

const server = await testServer();
const { db } = server.deps;
const siteId = await busySite(server);
const site = found((await db.select().from(sites).where(eq(sites.id, siteId)))[0]);
const events = await db.select().from(log);

type Column = { table: string; name: string; type: string };
const columns = await db.execute<Column>(sql`
  select table_name as table, column_name as name, data_type as type
  from information_schema.columns where table_schema = 'public' order by ordinal_position`);
const tables = await siteTables(db);

// The database's owner can take away what stops an accident.
for (const { name } of tables) await db.execute(`alter table ${name} disable trigger user`);
const constraints = await db.execute(`
  select conrelid::regclass as owner, conname from pg_constraint
  where contype in ('f', 'c') and connamespace = 'public'::regnamespace`);
for (const { owner, conname } of constraints) {
  await db.execute(`alter table ${owner} drop constraint ${conname}`);
}

/** The verdicts after some changes, which are then undone. */
async function verdictsAfter(tamper: (tx: Db) => Promise<unknown>): Promise<Verdict[]> {
  let verdicts: Verdict[] = [];
  const undone = db.transaction(async (tx) => {
    await tamper(tx);
    verdicts = await verdictsIn(tx);
    tx.rollback();
  });
  await expect(undone).rejects.toThrow(TransactionRollbackError);
  return verdicts;
}

async function faultsAfter(...statements: SQL[]): Promise<string[]> {
  const verdicts = await verdictsAfter(async (tx) => {
    for (const statement of statements) await tx.execute(statement);
  });
  return verdicts.flatMap(({ faults }) => faults.map(({ row, what }) => `${row} ${what}`));
}

test('S10 every row that the sample site and the API wrote agrees with the log', async () => {
  expect(await faultsIn(db)).toEqual([]);
});

const addMillion = (column: string) => `coalesce(${column}, 0) + 1000000`;
/** Another value of a column's type, even where it was null. */
const OTHER_VALUE: Record<string, (column: string) => string> = {
  uuid: () => 'gen_random_uuid()',
  text: (column) => `concat(${column}, 'x')`,
  bytea: (column) => `coalesce(${column}, '') || 'x'::bytea`,
  boolean: (column) => `not coalesce(${column}, false)`,
  integer: addMillion,
  bigint: addMillion,
  'double precision': addMillion,
  jsonb: (column) => `coalesce(${column}, '{}') || '{"forged":1}'`,
  json: () => `'{"forged":1}'`,
};

function forged({ name, type }: Column): SQL {
  const other = OTHER_VALUE[type];
  if (!other) throw new Error(`Add the type ${type} to OTHER_VALUE`);
  return sql.raw(`"${name}" = ${other(`"${name}"`)}`);
}

function checkedColumns({ name: table }: SiteTable): Column[] {
  const isUnchecked = (name: string) =>
    UNCHECKED.some((each) => each.table === table && (each.columns?.includes(name) ?? true));
  return columns.filter((column) => column.table === table && !isUnchecked(column.name));
}

/** Changes one row, and gives the name that `verify` must then say. */
type Tampering = [title: string, run: (tx: Db) => Promise<string>];

function tamperingsOf(table: SiteTable): Tampering[] {
  const rows = sql.identifier(table.name);
  const oneRow = sql`ctid = (select max(ctid) from ${rows} where ${siteColumn(table)} = ${siteId})`;
  const itsName = sql`${rowName(table.name, table.key)} as name`;
  const named = async (tx: Db, statement: SQL) => {
    const [row] = await tx.execute<{ name: string }>(statement);
    if (!row) throw new Error(`Have busySite write a row of ${table.name}`);
    return row.name;
  };
  const checked = checkedColumns(table);
  const others = checked.filter(({ name }) => name !== 'site_id').map(forged);

  async function add(tx: Db): Promise<string> {
    await tx.execute(sql`create temporary table copy as select * from ${rows} where ${oneRow}`);
    await tx.execute(sql`update copy set ${sql.join(others, sql`, `)}`);
    const name = await named(tx, sql`insert into ${rows} select * from copy returning ${itsName}`);
    await tx.execute('drop table copy');
    return name;
  }
  const change = (column: Column) => async (tx: Db) => {
    const name = await named(tx, sql`select ${itsName} from ${rows} where ${oneRow}`);
    await tx.execute(sql`update ${rows} set ${forged(column)} where ${oneRow}`);
    return name;
  };
  return [
    ['delete', (tx) => named(tx, sql`delete from ${rows} where ${oneRow} returning ${itsName}`)],
    ['add', add],
    ...checked.map((column): Tampering => [`change ${column.name}`, change(column)]),
  ].map(([title, run]) => [`${table.name}: ${title}`, run] as Tampering);
}

describe('S10 a row that is deleted, added, or changed in any column is named', () => {
  const checked = tables.filter((table) => checkedColumns(table).length > 0);
  // Every check reads these two. The rest bear only on themselves, so they can share a run.
  const isCentral = ({ name }: SiteTable) => ['log', 'sites'].includes(name);
  const groups = [
    ...checked.filter(isCentral).map((table) => ({ title: table.name, group: [table] })),
    { title: 'every other table', group: checked.filter((table) => !isCentral(table)) },
  ];

  test.for(groups)('in $title', async ({ group }) => {
    const lists = group.map(tamperingsOf);
    for (let step = 0; lists.some((list) => list[step]); step++) {
      const expected = new Map<string, string>();
      const verdicts = await verdictsAfter(async (tx) => {
        for (const [title, run] of lists.flatMap((list) => list.slice(step, step + 1)))
          expected.set(title, await run(tx));
      });
      const named = verdicts.flatMap(({ faults }) => faults.map(({ row }) => row));
      for (const [title, name] of expected) expect(named, title).toContain(name);
    }
  });
});

test('S10 a late round that is made on time is named, and so is each of its deleted findings', async () => {
  const daysAgo = (days: number) => dateAt(Date.now() - days * DAY_MS, 'UTC').toString();
  const query = { from: daysAgo(60), to: daysAgo(0) };
  const { shortfalls } = await server.admin.call(getCompliance, { params: { siteId }, query });
  const { roundId } = found(shortfalls.find(({ result }) => result === 'late'));
  const findings = await db.execute(sql`select id from findings where site_id = ${siteId}`);
  expect(findings.length).toBeGreaterThan(1);

  const faults = await faultsAfter(
    sql`update rounds set round = jsonb_set(round, '{finished,atMs}', to_jsonb(at_ms + 1)) where id = ${roundId}`,
    sql`delete from findings where site_id = ${siteId}`,
  );
  expect(faults.map((fault) => fault.replace(/ after event \d+ wrote it$/, '')).sort()).toEqual([
    ...findings.map(({ id }) => `findings/${id} was deleted`).sort(),
    `rounds/${roundId} was altered`,
  ]);
});

test('S10 work that is hidden under a sign-off is named', async () => {
  const faults = await faultsAfter(sql`
    update rounds set oversight = oversight || '{"changedSeq":1}'
    where id = (select id from rounds where site_id = ${siteId} limit 1)`);
  expect(faults).toEqual([expect.stringMatching(/^rounds\/.* in oversight.changedSeq$/)]);
});

test('S10 a command cannot be made to look undelivered', async () => {
  const faults = await faultsAfter(sql`
    update commands set deliveries = 0
    where id = (select id from commands where site_id = ${siteId} and deliveries > 0 limit 1)`);
  expect(faults).toEqual([expect.stringMatching(/^commands\/.* in deliveries$/)]);
});

test.for(['name', 'email'])("S10 a member's %s is checked at each of their sites", async (name) => {
  const [admin] = await db.execute(sql`select user_id from memberships where role = 'admin'`);
  const column = sql.identifier(name);
  const fault = expect.stringMatching(`^memberships/${admin?.user_id} was altered`);
  expect(
    await faultsAfter(sql`update users set ${column} = 'x' where id = ${admin?.user_id}`),
  ).toEqual([fault, fault]);
});

describe('S10 a site that is deleted whole', () => {
  const deletions = tables.map(
    (table) =>
      sql`delete from ${sql.identifier(table.name)} where ${siteColumn(table)} = ${siteId}`,
  );
  test('is named', async () => {
    expect(await faultsAfter(...deletions)).toEqual([
      expect.stringMatching(`^sites/${siteId} \\(.+\\) was deleted$`),
    ]);
  });

  test('cannot be struck off the list of sites', async () => {
    expect(await faultsAfter(...deletions, sql`update site_list set sites = sites - 1`)).toEqual([
      'site_list has been altered',
    ]);
    expect(await faultsAfter(...deletions, sql`delete from site_list`)).toEqual([
      'site_list has been emptied',
    ]);
  });
});

test('S10 a row of a site that does not exist is named, even where the rest is not checked', async () => {
  const nowhere = '00000000-0000-4000-8000-000000000000';
  expect(await faultsAfter(sql`insert into enrol_codes values (${nowhere}, 'code', 0)`)).toEqual([
    `enrol_codes/code names a site that does not exist: ${nowhere}`,
  ]);
});

test('S10 a table with no primary key is named, whether it lost one or is new', async () => {
  const [key] = await db.execute(sql`
    select conname from pg_constraint where contype = 'p' and conrelid = 'operators'::regclass`);
  const faults = await faultsAfter(
    sql.raw(`alter table operators drop constraint ${key?.conname}`),
    sql`insert into operators select * from operators`,
    sql`create table pumps (site_id uuid, code text)`,
  );
  expect(faults).toEqual([
    'operators has no primary key, so its rows cannot be checked',
    'pumps has no primary key, so its rows cannot be checked',
  ]);
});

test('S10 a new table is covered with no further step, and a new empty column changes nothing', async () => {
  const faults = await faultsAfter(
    sql`alter table operators add column badge text`,
    sql`create table pumps (site_id uuid, code text, primary key (site_id, code))`,
    sql`insert into pumps values (${siteId}, 'P-1')`,
  );
  expect(faults).toEqual(['pumps/P-1 was added, and no event wrote it']);
});

test('S10 a forgery is named though the stored digest function was changed to suit it', async () => {
  const faults = await faultsAfter(
    sql`alter function row_digest rename to honest_digest`,
    sql`create function row_digest(key text, fields jsonb) returns text language sql
      as $$ select honest_digest(key, replace(fields::text, 'Forged ', '')::jsonb) $$`,
    sql`update operators set name = 'Forged ' || name where name = 'Operator C'`,
  );
  expect(faults).toEqual([expect.stringMatching(/^operators\/.* was altered/)]);
});

test('S10 a flood of faults in one table is counted, and hides none in another', async () => {
  const verdicts = await verdictsAfter(async (tx) => {
    await tx.execute(sql`
      insert into returns select ${siteId}, 'round', n, 1 from generate_series(1, 6000) as n`);
    await tx.execute(sql`insert into photos values (${siteId}, 'added', '')`);
  });
  const verdict = verdicts.find(({ site }) => site?.id === siteId);
  expect(verdict?.unnamed).toEqual({ returns: 6000 - MAX_NAMED_A_TABLE });
  expect(verdict?.faults.slice(MAX_NAMED_A_TABLE)).toMatchObject([{ row: 'photos/added' }]);
});

test('S10 each table is site data or is listed with a reason, and all that is listed exists', () => {
  const all = new Set(columns.map(({ table }) => table));
  const known = [...tables.map(({ name }) => name), ...SERVER_TABLES.map(({ table }) => table)];
  expect(known.sort()).toEqual([...all].sort());
  for (const { table, columns: paths } of [...WORKED_OUT, ...UNCHECKED]) {
    expect(tables.map(({ name }) => name)).toContain(table);
    const names = columns.filter((column) => column.table === table).map(({ name }) => name);
    for (const path of paths ?? []) expect(names).toContain(path.split('.')[0]);
  }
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
