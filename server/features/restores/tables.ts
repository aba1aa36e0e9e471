import { jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { SealedType } from '../../../shared/protocol/given-back.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

/** A row that a tablet gave back with no seal that this server can check. */
export interface Offer {
  type: SealedType;
  row: unknown;
  /** As the tablet claims. */
  asOfMs: number;
}

/** What tablets' work waits for, until it comes or an admin decides (R4, R5). */
export const needs = pgTable(
  'needs',
  {
    siteId: siteId(),
    key: text().notNull(),
    title: text().notNull(),
    tabletName: text().notNull(),
    sinceMs: wholeNumber().notNull(),
    offer: jsonb().$type<Offer>(),
    /** `latest`: work on this lost version is judged on its checklist's latest. */
    decision: text().$type<'latest' | 'refused'>(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.key] })],
);
export type NeedRow = typeof needs.$inferSelect;
