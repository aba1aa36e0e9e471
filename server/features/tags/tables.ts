import { pgTable, primaryKey, uuid } from 'drizzle-orm/pg-core';
import { siteId } from '../../core/sites/tables.ts';

/** The requests to attach a tag that have been undone. */
export const undoneTags = pgTable(
  'undone_tags',
  { siteId: siteId(), attachId: uuid().notNull() },
  (table) => [primaryKey({ columns: [table.siteId, table.attachId] })],
);
