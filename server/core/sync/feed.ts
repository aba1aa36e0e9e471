import { and, eq, gt, or, type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Change, RowType } from '../../../shared/protocol/rows.ts';
import type { Db } from '../../platform/database.ts';
import type { FeedQuery, SiteTable, Store } from './store.ts';

/** The first `limit` rows of one type that changed after `after`, in order of `seq`. */
export type Feed<Type extends RowType = RowType> = (
  db: Db,
  query: FeedQuery,
) => Promise<Change<Type>[]>;

export type FedTable = SiteTable & { seq: PgColumn };

/** Records that fail `only` are never sent, not even as having left. */
export async function changedRecords<Table extends FedTable>(
  db: Db,
  table: Table,
  { siteId, after, limit }: FeedQuery,
  only?: SQL,
): Promise<Table['$inferSelect'][]> {
  return db
    .select()
    .from(table as PgTable)
    .where(and(eq(table.siteId, siteId), gt(table.seq, after), only))
    .orderBy(table.seq)
    .limit(limit);
}

/** A record that has left the store's working set is sent as null, to tablets that may hold it. */
export function feedOf(
  type: RowType,
  { keyOf, toRow, changed, workingSet, ...store }: Store,
): Feed {
  const table = store.table as FedTable;

  async function read(
    db: Db,
    query: FeedQuery,
  ): Promise<{ record: FedTable['$inferSelect']; left?: boolean }[]> {
    if (!workingSet) {
      const records = await (changed?.(db, query) ?? changedRecords(db, table, query));
      return records.map((record) => ({ record }));
    }
    const { siteId, after, floor, limit } = query;
    const wanted = after < floor ? or(workingSet, gt(table.seq, floor)) : undefined;
    return db
      .select({ record: table, left: sql<boolean>`not (${workingSet})` })
      .from(table)
      .where(and(eq(table.siteId, siteId), gt(table.seq, after), wanted))
      .orderBy(table.seq)
      .limit(limit);
  }

  return async (db, query) =>
    (await read(db, query)).map(({ record, left }) => {
      const row = left ? null : toRow(record);
      return { type, key: keyOf(record), seq: record.seq, row } as Change;
    });
}
