import { and, eq, gt, or, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Change, RowType } from '../../../shared/protocol/rows.ts';
import type { Db } from '../../platform/database.ts';

export interface FeedQuery {
  siteId: string;
  /** The tablet has everything up to this `seq`. */
  after: number;
  /** The head when its replica was begun. It needs nothing that left the working set before. */
  floor: number;
  limit: number;
}

/** The first `limit` rows of one type that changed after `after`, in order of `seq`. */
export type Feed<Type extends RowType> = (db: Db, query: FeedQuery) => Promise<Change<Type>[]>;

export type FedTable = PgTable & { siteId: PgColumn; seq: PgColumn };

export async function changedRows<Table extends FedTable>(
  db: Db,
  table: Table,
  { siteId, after, floor, limit }: FeedQuery,
  inWorkingSet?: SQL,
  /** Rows that fail this are never sent, not even as having left. */
  only?: SQL,
): Promise<Table['$inferSelect'][]> {
  const wanted = inWorkingSet && after < floor ? or(inWorkingSet, gt(table.seq, floor)) : undefined;
  return db
    .select()
    .from(table as PgTable)
    .where(and(eq(table.siteId, siteId), gt(table.seq, after), wanted, only))
    .orderBy(table.seq)
    .limit(limit);
}
