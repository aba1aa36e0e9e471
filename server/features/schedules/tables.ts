import { jsonb, pgTable, primaryKey, uuid } from 'drizzle-orm/pg-core';
import type { Plan, ScheduleStatus } from '../../../shared/schedules/schedule.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

export interface Edit {
  seq: number;
  atMs: number;
  plan: Plan;
  status: ScheduleStatus;
  /** Only in one that a tablet gave back, from before its site was made. */
  timeZone?: string;
}

export const schedules = pgTable(
  'schedules',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    seq: wholeNumber().notNull(),
    checklistId: uuid().notNull(),
    /** Every save, oldest first. */
    edits: jsonb().$type<[Edit, ...Edit[]]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.id] })],
);
export type ScheduleRow = typeof schedules.$inferSelect;

/** How far the search for missed windows has got. It moves in the transaction that logs them. */
export const missedMarks = pgTable(
  'missed_marks',
  { siteId: siteId(), throughMs: wholeNumber().notNull() },
  (table) => [primaryKey({ columns: [table.siteId] })],
);
