import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';

/**
 * Rows for `insert(table).select(…)`, as one JSON parameter. A parameter for each value would cost
 * more to build than the insert does to run, and PostgreSQL allows only 65,535 of them.
 */
export function manyRows<Table extends PgTable>(table: Table, rows: Table['$inferSelect'][]): SQL {
  const fields = Object.entries(getTableColumns(table)).map(
    ([key, column]) => `"${key}" ${column.getSQLType()}`,
  );
  return sql`select * from jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) as given (${sql.raw(fields.join(', '))})`;
}

/** The `set` of an upsert that replaces the whole row. */
export function wholeRow(table: PgTable): Record<string, SQL> {
  return Object.fromEntries(
    Object.keys(getTableColumns(table)).map((key) => [
      key,
      sql`excluded.${sql.identifier(toSnakeCase(key))}`,
    ]),
  );
}
