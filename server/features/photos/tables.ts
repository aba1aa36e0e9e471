import { integer, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { siteId } from '../../core/sites/tables.ts';
import { bytes, wholeNumber } from '../../platform/columns.ts';

export const photos = pgTable(
  'photos',
  { siteId: siteId(), sha256: text().notNull(), jpeg: bytes().notNull() },
  (table) => [primaryKey({ columns: [table.siteId, table.sha256] })],
);

/** Photos on their way. They are no part of the record: the log knows only of whole ones. */
export const photoParts = pgTable(
  'photo_parts',
  {
    siteId: siteId(),
    deviceId: uuid().notNull(),
    sha256: text().notNull(),
    start: integer().notNull(),
    bytes: bytes().notNull(),
    receivedAtMs: wholeNumber().notNull(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.deviceId, table.sha256, table.start] })],
);
