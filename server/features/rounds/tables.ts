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
import type { Summary } from '../../../shared/readings/summary.ts';
import type { RoundEntry } from '../../../shared/rounds/kinds.ts';
import { NO_OVERSIGHT, type Oversight } from '../../../shared/rounds/oversight.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

/** Spelled the same in queries and in the indexes, so that PostgreSQL uses the indexes. */
export const hasUnvouchedWork = sql`oversight->'unvouched' <> '[]'`;
export const isAmended = sql`oversight->'changedSeq' > oversight->'review'->'throughSeq'`;

export const rounds = pgTable(
  'rounds',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    seq: wholeNumber().notNull(),
    round: jsonb().$type<Round>().notNull(),
    oversight: jsonb().$type<Oversight>().notNull().default(NO_OVERSIGHT),
    // The rest are for finding rounds.
    checklistId: uuid().notNull(),
    scheduleId: uuid(),
    firstSeq: wholeNumber().notNull(),
    /** When its window opened or, with none, when it was started. */
    atMs: wholeNumber().notNull(),
    /** When the server last received anything for it. */
    activeAtMs: wholeNumber().notNull(),
    /** History, which tablets no longer carry. */
    archived: boolean().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    uniqueIndex('rounds_feed').on(table.siteId, table.seq),
    uniqueIndex('rounds_by_arrival').on(table.siteId, table.firstSeq),
    index('rounds_by_time').on(table.siteId, table.atMs),
    index('rounds_of_checklist').on(table.siteId, table.checklistId, table.atMs),
    index('rounds_unvouched').on(table.siteId, table.atMs).where(hasUnvouchedWork),
    index('rounds_amended').on(table.siteId, table.atMs).where(isAmended),
    index('rounds_working_set').on(table.siteId, table.checklistId).where(sql`not archived`),
  ],
);
export type RoundRow = typeof rounds.$inferSelect;

/** A comment, a note on signing or a reason for skipping. */
export const entryText = sql`coalesce(entry #>> '{body,text}', entry #>> '{body,note}', entry #>> '{body,reason}')`;
export const hasText = sql`${entryText} <> ''`;

export const roundEntries = pgTable(
  'round_entries',
  {
    siteId: siteId(),
    roundId: uuid().notNull(),
    seq: wholeNumber().notNull(),
    entry: jsonb().$type<RoundEntry>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.roundId, table.seq] }),
    uniqueIndex('round_entries_feed').on(table.siteId, table.seq),
    index('round_entries_with_text').on(table.siteId, table.seq).where(hasText),
  ],
);

/**
 * What came back into the working set at event `seq`. Its own rows are older than that, so a
 * tablet that dropped them, or paged past them, would otherwise never be sent them (S11).
 */
export const returns = pgTable(
  'returns',
  {
    siteId: siteId(),
    type: text().$type<'round' | 'checklistVersion'>().notNull(),
    key: text().notNull(),
    seq: wholeNumber().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.type, table.key] }),
    index('returns_feed').on(table.siteId, table.seq),
  ],
);
export type Return = Omit<typeof returns.$inferSelect, 'siteId'>;

export const summaries = pgTable(
  'summaries',
  {
    siteId: siteId(),
    checklistId: uuid().notNull(),
    seq: wholeNumber().notNull(),
    readings: jsonb().$type<Summary['readings']>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.checklistId] })],
);
