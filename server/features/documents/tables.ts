import { integer, jsonb, pgTable, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { PlantDocument } from '../../../shared/documents/document.ts';
import { siteId } from '../../core/sites/tables.ts';
import { bytes, wholeNumber } from '../../platform/columns.ts';

export const documents = pgTable(
  'documents',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    seq: wholeNumber().notNull(),
    document: jsonb().$type<PlantDocument>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    uniqueIndex('documents_feed').on(table.siteId, table.seq),
  ],
);

/** Files in blocks, so that neither a tablet's piece nor `verify` has to unpack a whole one. */
export const documentBlocks = pgTable(
  'document_blocks',
  {
    siteId: siteId(),
    sha256: text().notNull(),
    start: integer().notNull(),
    bytes: bytes().notNull(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.sha256, table.start] })],
);
