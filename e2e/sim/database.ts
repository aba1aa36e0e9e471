import { sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/postgres-js';
import postgres, { type Sql, type TransactionSql } from 'postgres';
import { users } from '../../server/features/access/tables.ts';
import { connected, databaseName } from '../../server/hosting/backup/database.ts';
import type { Db } from '../../server/platform/database.ts';
import { secret } from '../../server/platform/secrets.ts';

export const SUPERVISOR = {
  id: '00000000-0000-4000-8000-000000000001',
  name: 'Sample supervisor',
  email: 'supervisor@plant.example',
};

/** One site's rows in every table, as JSON. */
export type SiteCopy = string;
export const NO_ROWS: SiteCopy = '{}';

/** A migrated database in which seeds run one after another, each as a site of its own. */
export interface SimDatabase {
  db: Db;
  copy(siteId: string): Promise<SiteCopy>;
  rewind(siteId: string, copy: SiteCopy): Promise<void>;
  close(): Promise<void>;
}

/** The tables come from the catalogue, so a new feature's are restored with the rest. */
function prepare(url: string): Promise<void> {
  return connected(url, async (admin) => {
    const name = admin(databaseName(url));
    await admin`alter database ${name} set synchronous_commit = off`;
    // The live rows are few, but those that earlier seeds deleted are many.
    await admin`alter database ${name} set enable_seqscan = off`;
    await admin`alter database ${name} set jit = off`;
    await admin`alter database ${name} set plan_cache_mode = force_generic_plan`;

    const tables = await admin`
      select table_name as name, column_name as key from information_schema.columns
      where table_schema = 'public'
        and (column_name = 'site_id' or (table_name, column_name) = ('sites', 'id'))`;
    const guarded = await admin`
      select distinct tgrelid::regclass::text as name from pg_trigger where not tgisinternal`;
    const foreignKeys = await admin`
      select conrelid::regclass::text as name, conname from pg_constraint where contype = 'f'`;
    const each = (rows: typeof tables, write: (row: (typeof tables)[0]) => string): string =>
      rows.map(write).join('\n');

    await admin.unsafe(`
      ${each(foreignKeys, (key) => `alter table ${key.name} alter constraint "${key.conname}" deferrable;`)}
      create function copy_site(site uuid) returns text language plpgsql as $$ begin
        return '{}'::jsonb ${each(tables, ({ name, key }) => `|| jsonb_build_object('${name}', (select coalesce(jsonb_agg(t), '[]') from "${name}" t where ${key} = site))`)};
      end $$;
      create function rewind_site(site uuid, copy jsonb) returns void language plpgsql as $$ begin
        ${each(guarded, ({ name }) => `alter table ${name} disable trigger user;`)}
        set constraints all deferred;
        ${each(tables, ({ name, key }) => `delete from "${name}" where ${key} = site;`)}
        ${each(tables, ({ name }) => `insert into "${name}" select * from jsonb_populate_recordset(null::"${name}", copy->'${name}');`)}
        set constraints all immediate;
        ${each(guarded, ({ name }) => `alter table ${name} enable trigger user;`)}
      end $$`);
  });
}

/** Production plans every query afresh, for PgBouncer's sake. Here that would be most of the cost. */
function preparing<Client extends Sql | TransactionSql>(client: Client): Client {
  const { unsafe, begin } = client as Sql;
  return Object.assign(client, {
    unsafe: (query: string, parameters: never[]) => unsafe(query, parameters, { prepare: true }),
    begin: (work: (tx: TransactionSql) => unknown) => begin((tx) => work(preparing(tx))),
  });
}

export async function openSimDatabase(url: string): Promise<SimDatabase> {
  await prepare(url);
  const client = postgres(url, { max: 1, onnotice: () => {} });
  const db = drizzle(preparing(client), { casing: 'snake_case' });
  await db.insert(users).values(SUPERVISOR);
  // Seals are made with it, and their bytes count towards what a call takes.
  await secret(db, 'sessions', 'the same in every run');
  return {
    db,
    close: () => client.end(),
    async copy(siteId) {
      const [row] = await db.execute(sql`select copy_site(${siteId}) as copy`);
      return String(row?.copy);
    },
    async rewind(siteId, copy) {
      await db.execute(sql`select rewind_site(${siteId}, ${copy}::text::jsonb)`);
    },
  };
}
