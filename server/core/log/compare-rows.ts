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
function loggedDigests(site: KeyedSite): SQL {
  const field = `"${ROW_DIGESTS}":`;
  return sql`
    select distinct on (name) name, logged, seq
    from log, json_each_text(left(split_part(data, ${field}, 2), -1)::json) as digest (name, logged)
    where site_id = ${site.id} and strpos(data, ${field}) > 0
    order by name, seq desc`;
}

/**
 * Every row that differs from the log, a page at a time, by the event that last wrote it. PostgreSQL
 * does the comparing, so a site of any size takes one page of memory. It needs a transaction.
 */
export async function* differences(
  tx: Db,
  site: KeyedSite,
  onlyTables?: string[],
): AsyncGenerator<Difference[]> {
  const tables = (await siteTables(tx)).filter(({ name }) => !UNLOGGED_TABLES.includes(name));
  const stored = tables.map((table) => storedDigests(site, table));
  const wanted = onlyTables && sql`and split_part(name, '/', 1) in ${onlyTables}`;
  // The last caller may have stopped early.
  await tx.execute('close all');
  await tx.execute(sql`
    declare differences cursor for
    select name, stored, logged, seq::float8
    from (${sql.join(stored, sql` union all `)}) as in_tables
      full join (${loggedDigests(site)}) as in_log using (name)
    where stored is distinct from logged ${wanted}
    order by seq, name`);
  for (;;) {
    const page = await tx.execute<Difference>(sql.raw(`fetch ${PAGE_ROWS} from differences`));
    if (page.length === 0) return;
    yield page;
  }
}
