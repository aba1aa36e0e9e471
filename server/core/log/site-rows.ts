import { and, eq, getTableColumns, getTableName, type SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import { getTableConfig, type PgColumn, type PgTable } from 'drizzle-orm/pg-core';
import type { Db } from '../../platform/database.ts';
import { manyRows } from '../../platform/many-rows.ts';
import { found } from '../api/route.ts';
import type { SiteRow } from '../sites/tables.ts';
import type { Head } from './chain.ts';
import { loggedPart, type RowDigests, rowDigest, rowName } from './row-digests.ts';

type Row<Table extends PgTable> = Table['$inferSelect'];
/** Only the primary key is read from it, so a whole row will do. */
type Key<Table extends PgTable> = Partial<Row<Table>>;
type NewRow<Table extends PgTable> = Omit<Table['$inferInsert'], 'siteId' | 'seq' | 'firstSeq'> & {
  seq?: number;
  firstSeq?: number;
};

/**
 * Writes a site's rows, and adds the digest of each one that changed to the latest event. So append
 * the event first. A row gets the site's id and, unless it is given another, that event's `seq`.
 */
export interface SiteRows {
  find<Table extends PgTable>(table: Table, key: Key<Table>): Promise<Row<Table> | undefined>;
  /** This and `remove` answer 404 if there is no such row. */
  update<Table extends PgTable>(
    table: Table,
    key: Key<Table>,
    change: Partial<Row<Table>>,
  ): Promise<void>;
  insert<Table extends PgTable>(table: Table, row: NewRow<Table>): Promise<void>;
  /** Inserts or updates, in one statement. A stored row keeps the columns that are not given. */
  save<Table extends PgTable>(table: Table, rows: NewRow<Table>[]): Promise<void>;
  remove<Table extends PgTable>(table: Table, key: Key<Table>): Promise<void>;
}

interface WriteLog {
  head(): Head;
  addDigests(digests: RowDigests): void;
}

function primaryKey(table: PgTable): PgColumn[] {
  const { columns, primaryKeys } = getTableConfig(table);
  const names = primaryKeys[0]?.columns.map(({ name }) => name);
  const byName: Record<string, PgColumn> = getTableColumns(table);
  return names?.flatMap((name) => byName[name] ?? []) ?? columns.filter(({ primary }) => primary);
}

export function siteRows(tx: Db, site: SiteRow, { head, addDigests }: WriteLog): SiteRows {
  function withKey(table: PgTable, key: object): SQL | undefined {
    const values: Record<string, unknown> = { ...key, siteId: site.id };
    return and(...primaryKey(table).map((column) => eq(column, values[column.name])));
  }

  function complete(row: { seq?: number }): Record<string, unknown> {
    const seq = row.seq ?? head().seq;
    return { firstSeq: seq, ...row, seq, siteId: site.id };
  }

  /** For a `returning` clause. A row whose logged columns are as they were gets no digest. */
  function digests(table: PgTable): { name: SQL<string>; digest: SQL<string | null> } {
    const name = getTableName(table);
    const key = primaryKey(table).map((column) => toSnakeCase(column.name));
    const sameKey = key.map((column) => `was."${column}" = "${name}"."${column}"`).join(' and ');
    // A subquery still sees the table as it was before the statement.
    const before = `(select ${loggedPart(name, 'was')} from "${name}" as was where ${sameKey})`;
    const changed = sql.raw(`${loggedPart(name)} is distinct from ${before}`);
    return {
      name: rowName(name, key),
      digest: sql`case when ${changed} then ${rowDigest(name, site.digestKey)} end`,
    };
  }

  function logChanged(written: { name: string; digest: string | null }[]): void {
    const changed = written.flatMap(({ name, digest }) => (digest ? [[name, digest]] : []));
    if (changed.length > 0) addDigests(Object.fromEntries(changed));
  }

  return {
    async find(table: PgTable, key) {
      return (await tx.select().from(table).where(withKey(table, key)))[0];
    },

    async insert(table: PgTable, row) {
      logChanged(await tx.insert(table).values(complete(row)).returning(digests(table)));
    },

    async save(table: PgTable, rows) {
      if (!rows[0]) return;
      const columns = Object.entries(getTableColumns(table));
      const defaults = Object.fromEntries(columns.map(([key, column]) => [key, column.default]));
      const whole = rows.map((row) => ({ ...defaults, ...complete(row) }));
      const given = [...Object.keys(rows[0]), 'seq'];
      const set = given.map((key) => [key, sql.raw(`excluded."${toSnakeCase(key)}"`)]);
      logChanged(
        await tx
          .insert(table)
          .select(manyRows(table, whole))
          .onConflictDoUpdate({ target: primaryKey(table), set: Object.fromEntries(set) })
          .returning(digests(table)),
      );
    },

    async update(table: PgTable, key, change) {
      const [written] = await tx
        .update(table)
        .set({ seq: head().seq, ...change })
        .where(withKey(table, key))
        .returning(digests(table));
      logChanged([found(written)]);
    },

    async remove(table: PgTable, key) {
      const { name } = digests(table);
      const [removed] = await tx.delete(table).where(withKey(table, key)).returning({ name });
      addDigests({ [found(removed).name]: null });
    },
  };
}
