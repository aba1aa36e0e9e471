import { sql } from 'drizzle-orm';
import { index, jsonb, pgTable, primaryKey, uuid } from 'drizzle-orm/pg-core';
import type { Notice } from '../../../shared/notices/notice.ts';
import { siteId } from '../../core/sites/tables.ts';

/** Spelled the same in queries and in the index, so that PostgreSQL uses the index. */
export const isUnseen = sql`notice -> 'seen' is null`;

export const notices = pgTable(
  'notices',
  { siteId: siteId(), id: uuid().notNull(), notice: jsonb().$type<Notice>().notNull() },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    index('notices_unseen').on(table.siteId).where(isUnseen),
  ],
);
