import { and, eq, getTableColumns, getTableName, type SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import { getTableConfig, type PgColumn, type PgTable } from 'drizzle-orm/pg-core';
import type { Db } from '../../platform/database.ts';
import { manyRows, wholeRow } from '../../platform/many-rows.ts';
import { found } from '../api/route.ts';
import type { SiteRow } from '../sites/tables.ts';
import type { Head } from './chain.ts';
import { type RowDigests, rowDigest, rowName } from './row-digests.ts';

type Row<Table extends PgTable> = Table['$inferSelect'];
/** Only the primary key is read from it, so a whole row will do. */
type Key<Table extends PgTable> = Partial<Row<Table>>;
type Placed<Fields> = Omit<Fields, 'siteId' | 'seq'> & { seq?: number };

type Written = { name: string; before: string | null; after: string | null };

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
  insert<Table extends PgTable>(table: Table, row: Placed<Table['$inferInsert']>): Promise<void>;
  /** Inserts or replaces whole rows, in one statement. */
  save<Table extends PgTable>(table: Table, rows: Placed<Row<Table>>[]): Promise<void>;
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

  function placed(row: object): Record<string, unknown> {
    return { seq: head().seq, ...row, siteId: site.id };
  }

  /** For a `returning` clause, where a subquery still sees the table as it was before. */
  function digests(table: PgTable): Record<keyof Written, SQL<string>> {
    const name = getTableName(table);
    const key = primaryKey(table).map((column) => toSnakeCase(column.name));
    const sameKey = key.map((column) => `was."${column}" = "${name}"."${column}"`).join(' and ');
    const itsRow = sql.raw(`from "${name}" as was where ${sameKey}`);
    return {
      name: rowName(name, key),
      before: sql`(select ${rowDigest(name, site.digestKey, 'was')} ${itsRow})`,
      after: rowDigest(name, site.digestKey),
    };
  }

  function logChanged(written: Written[]): void {
    const changed: RowDigests = {};
    for (const { name, before, after } of written) {
      // A new site's own row is stored before its first event, so that it can be locked.
      if (site.headSeq === 0) changed[name] = [null, after];
      else if (before !== after) changed[name] = [before, after];
    }
    if (Object.keys(changed).length > 0) addDigests(changed);
  }

  return {
    async find(table: PgTable, key) {
      return (await tx.select().from(table).where(withKey(table, key)))[0];
    },

    async insert(table: PgTable, row) {
      logChanged(await tx.insert(table).values(placed(row)).returning(digests(table)));
    },

    async save(table: PgTable, rows) {
      if (rows.length === 0) return;
      const written = await tx
        .insert(table)
        .select(manyRows(table, rows.map(placed)))
        .onConflictDoUpdate({ target: primaryKey(table), set: wholeRow(table) })
        .returning(digests(table));
      logChanged(written);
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
      const [removed] = await tx.delete(table).where(withKey(table, key)).returning(digests(table));
      logChanged([{ ...found(removed), after: null }]);
    },
  };
}
