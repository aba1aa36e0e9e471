import { sql } from 'drizzle-orm';
import { index, pgTable, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { EventType } from '../../../shared/events/catalogue.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { wholeNumber } from '../../platform/columns.ts';

/** Receipts and audit trail in one. Triggers refuse update, delete and truncate (S10). */
export const log = pgTable(
  'log',
  {
    // No foreign key: rows are only added under the site's lock, and the check would slow ingest.
    siteId: uuid().notNull(),
    seq: wholeNumber().notNull(),
    atMs: wholeNumber().notNull(),
    type: text().$type<EventType>().notNull(),
    actorKind: text().$type<'user' | 'tablet' | 'system'>().notNull(),
    actorId: text().notNull(),
    actorName: text().notNull(),
    /** The round, operator, tablet or other thing that the event is about. */
    subject: uuid(),
    /** JSON, as text: jsonb would refuse some of what is sent, and reorder what is hashed. */
    data: text().notNull(),
    requestId: uuid(),
    requestSha256: text(),
    request: text(),
    outcome: text().$type<Receipt['outcome']>(),
    hash: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.seq] }),
    uniqueIndex('log_receipts').on(table.siteId, table.requestId, table.requestSha256),
    index('log_subjects').on(table.siteId, table.subject),
    index('log_rejections').on(table.siteId, table.seq).where(sql`outcome = 'rejected'`),
    index('log_other_than_requests')
      .on(table.siteId, table.type, table.seq)
      .where(sql`outcome is null`),
  ],
);
export type LogEvent = typeof log.$inferSelect;
