import { sql } from 'drizzle-orm';
import { boolean, index, jsonb, pgTable, primaryKey, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { Handover } from '../../../shared/handover/handover.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

export const handovers = pgTable(
  'handovers',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    seq: wholeNumber().notNull(),
    handover: jsonb().$type<Handover>().notNull(),
    firstSeq: wholeNumber().notNull(),
    atMs: wholeNumber().notNull(),
    /** History, which tablets no longer carry. */
    archived: boolean().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    uniqueIndex('handovers_feed').on(table.siteId, table.seq),
    uniqueIndex('handovers_by_arrival').on(table.siteId, table.firstSeq),
    index('handovers_working_set').on(table.siteId, table.atMs).where(sql`not archived`),
  ],
);
