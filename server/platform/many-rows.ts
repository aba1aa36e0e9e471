import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { getTableColumns, getTableName, type SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { PostgresJsSession } from 'drizzle-orm/postgres-js';
import type { Sql } from 'postgres';
import type { Db } from './database.ts';

// A parameter for each value would cost more to build than the insert does to run, and PostgreSQL
// allows only 65,535 of them. So rows go by COPY, or else as one JSON parameter.

const COPY_ESCAPES: Record<string, string> = {
  '\\': '\\\\',
  '\t': '\\t',
  '\n': '\\n',
  '\r': '\\r',
};

function copyField(value: unknown): string {
  if (value === null) return '\\N';
  if (typeof value !== 'string') return String(value);
  return value.replace(/[\\\t\n\r]/g, (character) => COPY_ESCAPES[character] ?? character);
}

/** Inserts rows that cannot be there yet. */
export async function addRows<Table extends PgTable>(
  tx: Db,
  table: Table,
  rows: Table['$inferSelect'][],
): Promise<void> {
  if (rows.length === 0) return;
  const columns = Object.entries(getTableColumns(table));
  const lineOf = (row: Record<string, unknown>): string =>
    columns
      .map(([key, column]) =>
        copyField(row[key] === null ? null : column.mapToDriverValue(row[key])),
      )
      .join('\t');

  // Drizzle has no COPY.
  const { client } = tx._.session as PostgresJsSession<Sql, never, never>;
  const names = columns.map(([key]) => toSnakeCase(key));
  const copy =
    await client`copy ${client(getTableName(table))} (${client(names)}) from stdin`.writable();
  await pipeline(Readable.from([`${rows.map(lineOf).join('\n')}\n`]), copy);
}

/** Rows for `insert(table).select(…)`, where some may be there already. */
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
