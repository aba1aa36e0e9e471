import { type SQL, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database.ts';

export type SiteTable = {
  name: string;
  /** The columns of its primary key. Empty if it has none. */
  key: string[];
};

/** Read from the database, so that a new table is covered with no further step. */
export function siteTables(db: Db): Promise<SiteTable[]> {
  return db.execute<SiteTable>(sql`
    select relname as name, array(
      select attname::text
      from pg_index
        cross join unnest(indkey) with ordinality as part (number, place)
        join pg_attribute on attrelid = indrelid and attnum = number
      where indisprimary and indrelid = pg_class.oid order by place
    ) as key
    from pg_class
    where relkind in ('r', 'p') and pg_table_is_visible(oid) and (relname = 'sites' or oid in (
      select attrelid from pg_attribute where attname = 'site_id' and atttypid = 'uuid'::regtype))
    order by relname`);
}

export function siteColumn({ name }: SiteTable): SQL {
  return sql`${sql.identifier(name)}.${sql.raw(name === 'sites' ? 'id' : 'site_id')}`;
}
