import { jsonb, pgTable, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

export const outages = pgTable(
  'outages',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    seq: wholeNumber().notNull(),
    checklistId: uuid().notNull(),
    sectionId: uuid().notNull(),
    checkIds: jsonb().$type<string[]>(),
    partOf: uuid(),
    equipmentId: text(),
    reason: text().notNull(),
    fromMs: wholeNumber().notNull(),
    untilMs: wholeNumber().notNull(),
    byName: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    uniqueIndex('outages_feed').on(table.siteId, table.seq),
  ],
);
