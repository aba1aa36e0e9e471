import { and, eq, getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { ArchiveType } from '../../../shared/events/catalogue.ts';
import type { Db } from '../../platform/database.ts';
import type { SiteWrite } from '../log/write-site.ts';

export type SiteTable = PgTable & { siteId: PgColumn };
type RecordOf<Table extends PgTable> = Table['$inferSelect'];

export interface FeedQuery {
  siteId: string;
  /** The tablet has everything up to this `seq`. */
  after: number;
  /** The head when its replica was begun. It needs nothing that left the working set before. */
  floor: number;
  limit: number;
}

/** Where and when a row is being written. */
export interface Writing {
  siteId: string;
  key: string;
  /** That of the event which changes it. */
  seq: number;
  nowMs: number;
}

export interface Archiving {
  event: ArchiveType;
  expired(write: SiteWrite): SQL;
}

/**
 * How the server keeps one type of row. A row is what requests and tablets see; a record is what
 * the table holds, with the columns that queries need. Two types of row may share a table.
 */
export interface Store<Row = unknown, Table extends SiteTable = SiteTable> {
  table: Table;
  keyOf(record: RecordOf<Table>): string;
  toRow(record: RecordOf<Table>): Row;
  /** For a row that requests read. `keyedBy` makes it. */
  load?(db: Db, siteId: string, keys: string[]): Promise<RecordOf<Table>[]>;
  /** For a row that requests write. */
  toRecord?(row: Row, writing: Writing, before: RecordOf<Table> | undefined): RecordOf<Table>;
  /** In place of `write.save`. `stored` has the records as they were loaded, by key. */
  save?(
    write: SiteWrite,
    records: RecordOf<Table>[],
    stored: ReadonlyMap<string, RecordOf<Table>>,
  ): Promise<void>;
  /** The records that tablets carry (S11). Without it, all. */
  workingSet?: SQL;
  /** What to archive after each save. The table needs an `id` and an `archived` column. */
  archiving?: Archiving;
  /** In place of the feed's own query: the records that changed, in order of `seq`. */
  changed?(db: Db, query: FeedQuery): Promise<RecordOf<Table>[]>;
}

/** A row that is worked out from others. A site has one, and requests read it under the key `''`. */
export interface Derived<Row = unknown> {
  derive(db: Db, siteId: string): Promise<Row>;
}

/** Spelled the same in queries and in indexes, so that PostgreSQL uses the indexes. */
export const NOT_ARCHIVED = sql`not archived`;

/** Starts a store whose keys are the values of these columns, joined by slashes. */
export function keyedBy<Table extends SiteTable>(
  table: Table,
  ...fields: (keyof RecordOf<Table> & string)[]
): Required<Pick<Store<never, Table>, 'table' | 'keyOf' | 'load'>> {
  const columns = fields.map((field) => getTableColumns(table as PgTable)[field] as PgColumn);
  return {
    table,
    keyOf: (record) => fields.map((field) => record[field]).join('/'),
    load(db, siteId, keys) {
      const parts = keys.map((key) => key.split('/'));
      const lists = columns.map((column, index) => {
        const values = sql.param(parts.map((part) => part[index]));
        return sql`${values}::${sql.raw(column.getSQLType())}[]`;
      });
      const named = sql`${columns} in (select * from unnest${lists})`;
      return db
        .select()
        .from(table as PgTable)
        .where(and(eq(table.siteId, siteId), named));
    },
  };
}

/** Takes records out of the tablets' working set. Each gets an event, so all tablets agree (S11). */
export async function archive(
  write: SiteWrite,
  table: SiteTable,
  { event, expired }: Archiving,
): Promise<void> {
  const { tx, site, append, update } = write;
  const { id, seq } = table as SiteTable & Record<'id' | 'seq', PgColumn>;
  const old = await tx
    .select({ id })
    .from(table)
    .where(and(eq(table.siteId, site.id), NOT_ARCHIVED, expired(write)))
    .orderBy(seq);
  for (const key of old) {
    append({ type: event, subject: String(key.id) });
    await update(table, key, { archived: true });
  }
}
