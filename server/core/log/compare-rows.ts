import { type SQL, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database.ts';
import type { SiteRow } from '../sites/tables.ts';
import { ROW_DIGESTS, rowDigest, rowName } from './row-digests.ts';
import { UNLOGGED_TABLES } from './unlogged.ts';

export const PAGE_ROWS = 5000;

type KeyedSite = Pick<SiteRow, 'id' | 'digestKey'>;

/** A row that is not as the log last had it. A null digest says that there is no such row. */
export type Difference = {
  name: string;
  stored: string | null;
  logged: string | null;
  /** The last event that wrote it, if any did. */
  seq: number | null;
};

/** Read from the database, so that a new table is covered with no further step. */
async function siteTables(db: Db): Promise<{ name: string; key: string[] }[]> {
  return db.execute(sql`
    select relname as name, array_agg(attname::text order by place) as key
    from pg_index
      join pg_class on pg_class.oid = indrelid
      cross join unnest(indkey) with ordinality as part (number, place)
      join pg_attribute on attrelid = indrelid and attnum = number
    where indisprimary and pg_table_is_visible(indrelid)
      and (relname = 'sites' or indrelid in (select attrelid from pg_attribute where attname = 'site_id'))
    group by relname
    order by relname`);
}

function storedDigests(site: KeyedSite, { name, key }: { name: string; key: string[] }): SQL {
  return sql`
    select ${rowName(name, key)} as name, ${rowDigest(name, site.digestKey)} as stored
    from ${sql.identifier(name)} where ${sql.raw(name === 'sites' ? 'id' : 'site_id')} = ${site.id}`;
}

/** Cut out as text, since the rest of an event's data need not be JSON that PostgreSQL can parse. */
function loggedWrites(site: KeyedSite): SQL {
  const field = `"${ROW_DIGESTS}":`;
  return sql`(
    select name, seq::float8, digests->>0 as before, digests->>1 as after
    from log, json_each(left(split_part(data, ${field}, 2), -1)::json) as written (name, digests)
    where site_id = ${site.id} and strpos(data, ${field}) > 0
  ) as writes`;
}

/** The first event that wrote over a row which was not as the log had it. */
export async function firstOverwritten(
  db: Db,
  site: KeyedSite,
): Promise<{ name: string; seq: number }[]> {
  return db.execute(sql`
    select name, seq
    from (select *, lag(after) over (partition by name order by seq) as logged from ${loggedWrites(site)}) as steps
    where before is distinct from logged
    order by seq, name limit 1`);
}

/**
 * Every row that differs from the log, a page at a time, by the event that last wrote it. PostgreSQL
 * does the comparing, so a site of any size takes one page of memory. It needs a transaction.
 */
export async function* differences(
  tx: Db,
  site: KeyedSite,
  onlyTables?: string[],
): AsyncGenerator<Difference[], undefined> {
  const tables = (await siteTables(tx)).filter(({ name }) => !UNLOGGED_TABLES.includes(name));
  const stored = tables.map((table) => storedDigests(site, table));
  const wanted = onlyTables && sql`and split_part(name, '/', 1) in ${onlyTables}`;
  // The last caller may have stopped early.
  await tx.execute('close all');
  await tx.execute(sql`
    declare differences cursor for
    select name, stored, logged, seq
    from (${sql.join(stored, sql` union all `)}) as in_tables
      full join (
        select distinct on (name) name, seq, after as logged from ${loggedWrites(site)}
        order by name, seq desc
      ) as in_log using (name)
    where stored is distinct from logged ${wanted}
    order by seq, name`);
  for (;;) {
    const page = await tx.execute<Difference>(sql.raw(`fetch ${PAGE_ROWS} from differences`));
    if (page.length === 0) return;
    yield page;
  }
}
