import { type SQL, sql } from 'drizzle-orm';

/** The two parts make a sentence: "rounds/7c1e… has been altered since event 812". */
export interface RowFault {
  /** Its table and its key, as `rowName` gives them. A table alone stands for all of its rows. */
  row: string;
  what: string;
}

export type RowFaults = AsyncIterable<RowFault>;

/**
 * A query for the faults in columns that follow from the log. `rows` is the `from` and `where` of a
 * query, and `expected` has for each column the condition that its right value meets.
 */
export function wrongColumns(name: SQL, rows: SQL, expected: Record<string, SQL>): SQL {
  const columns = Object.entries(expected).map(([column, holds]) => sql`(${column}, ${holds})`);
  return sql`
    select row, 'disagrees with the log in ' || wrong as what
    from (
      select ${name} as row, (
        select string_agg(label, ', ')
        from (values ${sql.join(columns, sql`, `)}) as columns (label, holds) where holds is not true
      ) as wrong ${rows}
    ) as checked
    where wrong is not null order by row`;
}
