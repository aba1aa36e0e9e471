import { jsonb, pgTable, primaryKey, uuid } from 'drizzle-orm/pg-core';
import type { KeptImport } from '../../../shared/import/again/kept.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

/** What each checklist keeps of its last import. Tablets are sent none of it. */
export const checklistImports = pgTable(
  'checklist_imports',
  {
    siteId: siteId(),
    checklistId: uuid().notNull(),
    seq: wholeNumber().notNull(),
    /** Apart from the rest, so that listing a site's samples reads little. */
    sample: jsonb().$type<KeptImport['sample']>().notNull(),
    kept: jsonb().$type<Omit<KeptImport, 'sample'>>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.checklistId] })],
);
