import { sql } from 'drizzle-orm';
import {
  boolean,
  index,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Finding, FindingEntry } from '../../../shared/findings/finding.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

/** Spelled the same in queries and in the index, so that PostgreSQL uses the index. */
export const isOpen = sql`closed_at_ms is null`;
/** It waits for a supervisor, open or closed. */
export const isRaised = sql`finding ->> 'attention' is not null`;

export const findings = pgTable(
  'findings',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    seq: wholeNumber().notNull(),
    finding: jsonb().$type<Finding>().notNull(),
    // The rest are for finding findings.
    firstSeq: wholeNumber().notNull(),
    checklistId: uuid(),
    checkId: uuid(),
    equipmentId: text(),
    openedAtMs: wholeNumber().notNull(),
    closedAtMs: wholeNumber(),
    /** False while tablets carry a closed finding. Null on an open one, and on one that 0.1.0 closed. */
    archived: boolean(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    uniqueIndex('findings_feed').on(table.siteId, table.seq),
    uniqueIndex('findings_by_arrival').on(table.siteId, table.firstSeq),
    index('findings_by_check').on(table.siteId, table.checkId),
    index('findings_by_equipment')
      .on(table.siteId, table.equipmentId)
      .where(sql`equipment_id is not null`),
    index('findings_open').on(table.siteId, table.firstSeq).where(isOpen),
    index('findings_raised').on(table.siteId, table.firstSeq).where(isRaised),
    index('findings_lately_closed').on(table.siteId, table.seq).where(sql`not archived`),
  ],
);
export type FindingRow = typeof findings.$inferSelect;

export const findingEntries = pgTable(
  'finding_entries',
  {
    siteId: siteId(),
    findingId: uuid().notNull(),
    seq: wholeNumber().notNull(),
    roundId: uuid(),
    entry: jsonb().$type<FindingEntry>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.findingId, table.seq] }),
    index('finding_entries_by_round').on(table.siteId, table.roundId),
  ],
);

/** Every id that stands for a finding: its own, and that of each answer which joined it. */
export const findingNames = pgTable(
  'finding_names',
  { siteId: siteId(), name: uuid().notNull(), findingId: uuid().notNull() },
  (table) => [primaryKey({ columns: [table.siteId, table.name] })],
);
