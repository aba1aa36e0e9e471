import { sql } from 'drizzle-orm';
import { jsonb, pgTable, primaryKey, text, uniqueIndex } from 'drizzle-orm/pg-core';
import type { StoredEquipment } from '../../../shared/equipment/equipment.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

export const equipment = pgTable(
  'equipment',
  {
    siteId: siteId(),
    id: text().notNull(),
    seq: wholeNumber().notNull(),
    entry: jsonb().$type<StoredEquipment>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    uniqueIndex('equipment_feed').on(table.siteId, table.seq),
  ],
);

export const NOT_REMOVED = sql`(${equipment.entry}->>'removed' is null)`;
