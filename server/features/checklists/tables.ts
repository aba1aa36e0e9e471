import {
  boolean,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

export const checklists = pgTable(
  'checklists',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    seq: wholeNumber().notNull(),
    title: text().notNull(),
    latestVersion: integer().notNull(),
    checkCount: integer().notNull(),
    retired: boolean().notNull(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.id] })],
);

export const checklistVersions = pgTable(
  'checklist_versions',
  {
    siteId: siteId(),
    checklistId: uuid().notNull(),
    version: integer().notNull(),
    seq: wholeNumber().notNull(),
    digest: text().notNull(),
    publishedAtMs: wholeNumber().notNull(),
    checkCount: integer().notNull(),
    content: jsonb().$type<ChecklistContent>().notNull(),
    publishedAs: integer(),
    unprovedUntilMs: wholeNumber(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.checklistId, table.version] }),
    uniqueIndex('checklist_versions_feed').on(table.siteId, table.seq),
  ],
);
