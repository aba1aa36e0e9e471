import { sql } from 'drizzle-orm';
import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Confirm } from '../../../shared/answers/answer.ts';
import type { Value } from '../../../shared/checklists/value.ts';
import { wholeNumber } from '../../platform/columns.ts';

/** Spelled the same in queries and in the indexes, so that PostgreSQL uses the indexes. */
export const hasConflict = sql`conflicts <> '[]'`;
export const hasNote = sql`jsonb_path_exists(standing || conflicts, 'strict $[*] ? (@.note != "")')`;

export const answers = pgTable(
  'answers',
  {
    // No foreign key, for the same reason as in the log.
    siteId: uuid().notNull(),
    roundId: uuid().notNull(),
    checkId: uuid().notNull(),
    seq: wholeNumber().notNull(),
    version: integer().notNull(),
    value: jsonb().$type<Value>(),
    abnormal: boolean().notNull(),
    standing: jsonb().$type<Confirm[]>().notNull(),
    conflicts: jsonb().$type<Confirm[]>().notNull(),
    replaced: jsonb().$type<string[]>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.roundId, table.checkId] }),
    uniqueIndex('answers_feed').on(table.siteId, table.seq),
    index('answers_in_conflict').on(table.siteId, table.seq).where(hasConflict),
    index('answers_with_notes').on(table.siteId, table.checkId, table.seq).where(hasNote),
    index('answers_notes_by_arrival').on(table.siteId, table.seq).where(hasNote),
  ],
);
export type AnswerRow = typeof answers.$inferSelect;
