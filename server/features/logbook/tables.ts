import { sql } from 'drizzle-orm';
import {
  boolean,
  index,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { LogbookEntry } from '../../../shared/logbook/kinds.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

export const logbook = pgTable(
  'logbook',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    seq: wholeNumber().notNull(),
    entry: jsonb().$type<LogbookEntry>().notNull(),
    firstSeq: wholeNumber().notNull(),
    happenedAtMs: wholeNumber().notNull(),
    /** Its place and notes, and the authors of all its revisions, as `searchable` gives them. */
    words: text().notNull(),
    authors: text().notNull(),
    /** Those of its revisions, by which a handover names it. */
    requestIds: jsonb().$type<string[]>().notNull(),
    equipmentId: text(),
    /** History, which tablets no longer carry. */
    archived: boolean().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    uniqueIndex('logbook_feed').on(table.siteId, table.seq),
    uniqueIndex('logbook_by_arrival').on(table.siteId, table.firstSeq),
    index('logbook_by_time').on(table.siteId, table.happenedAtMs, table.firstSeq),
    index('logbook_by_request').using('gin', table.requestIds),
    index('logbook_by_equipment')
      .on(table.siteId, table.equipmentId)
      .where(sql`equipment_id is not null`),
    index('logbook_working_set').on(table.siteId, table.seq).where(sql`not archived`),
  ],
);
