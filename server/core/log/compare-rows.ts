import { type SQL, sql } from 'drizzle-orm';
import { cursorPages, cursorRows } from '../../platform/cursor-pages.ts';
import type { Db } from '../../platform/database.ts';
import type { SiteRow } from '../sites/tables.ts';
import { independentRowDigest, ROW_DIGESTS, rowName } from './row-digests.ts';
import type { RowFault, RowFaults } from './row-fault.ts';
import { type SiteTable, siteColumn, siteTables } from './site-tables.ts';
import { hasDigests } from './unlogged.ts';

type KeyedSite = Pick<SiteRow, 'id' | 'digestKey'>;

/** A row that is not as the log last had it. A null digest says that there is no such row. */
export type Difference = {
  name: string;
  stored: string | null;
  logged: string | null;
  /** The last event that wrote it, if any did. */
  seq: number | null;
};

function storedDigests(site: KeyedSite, table: SiteTable): SQL {
  const { name, key } = table;
  return sql`
    select ${rowName(name, key)} as name, ${independentRowDigest(name, site.digestKey)} as stored
    from ${sql.identifier(name)} where ${siteColumn(table)} = ${site.id}`;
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

/**
 * Every row that differs from the log, a page at a time, by the event that last wrote it. PostgreSQL
 * does the comparing. It leaves out a table with no primary key, whose rows have no names.
 */
export async function* differences(
  tx: Db,
  site: KeyedSite,
  onlyTables?: string[],
): AsyncGenerator<Difference[], undefined> {
  const tables = (await siteTables(tx)).filter(({ name }) => hasDigests(name));
  const stored = tables
    .filter(({ key }) => key.length > 0)
    .map((each) => storedDigests(site, each));
  const keyless = tables.filter(({ key }) => key.length === 0).map(({ name }) => name);
  const table = sql`split_part(name, '/', 1)`;
  const wanted = onlyTables && sql`and ${table} in ${onlyTables}`;
  yield* cursorPages<Difference>(
    tx,
    sql`
    select name, stored, logged, seq
    from (${sql.join(stored, sql` union all `)}) as in_tables
      full join (
        select distinct on (name) name, seq, after as logged from ${loggedWrites(site)}
        order by name, seq desc
      ) as in_log using (name)
    where stored is distinct from logged and ${table} <> all(${sql.param(keyless)}::text[]) ${wanted}
    order by seq, name`,
  );
}

function faultOf({ stored, logged, seq }: Difference): string {
  if (seq === null) return 'was added, and no event wrote it';
  if (logged === null) return `was put back after event ${seq} deleted it`;
  return `was ${stored ? 'altered' : 'deleted'} after event ${seq} wrote it`;
}

/** The rows that are not as the log has them, and those that were not when an event wrote over them. */
export async function* checkDigests(tx: Db, site: KeyedSite): RowFaults {
  for await (const page of differences(tx, site))
    for (const each of page) yield { row: each.name, what: faultOf(each) };
  yield* cursorRows<RowFault>(
    tx,
    sql`
    select name as row, 'had been tampered with when event ' || seq::bigint || ' wrote over it' as what
    from (select *, lag(after) over (partition by name order by seq) as logged from ${loggedWrites(site)}) as steps
    where before is distinct from logged
    order by seq, name`,
  );
}
