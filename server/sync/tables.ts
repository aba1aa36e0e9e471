import { index, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { wholeNumber } from '../platform/columns.ts';
import { siteId } from '../sites/tables.ts';

/**
 * What came back into the working set at event `seq`. Its own rows are older than that, so a
 * tablet that dropped them, or paged past them, would otherwise never be sent them (S11).
 */
export const returns = pgTable(
  'returns',
  {
    siteId: siteId(),
    type: text().$type<'round' | 'checklistVersion'>().notNull(),
    key: text().notNull(),
    seq: wholeNumber().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.type, table.key] }),
    index('returns_feed').on(table.siteId, table.seq),
  ],
);
export type Return = Omit<typeof returns.$inferSelect, 'siteId'>;
