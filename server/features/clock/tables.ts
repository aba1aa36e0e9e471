import { boolean, pgTable } from 'drizzle-orm/pg-core';
import { wholeNumber } from '../../platform/columns.ts';

/** One row: what the server has seen of its own clock (C4). */
export const serverClock = pgTable('server_clock', {
  only: boolean().primaryKey().default(true),
  /** The last time that was believed. */
  steadyAtMs: wholeNumber().notNull(),
  /** The last time that was read, and when it began to run on without a gap. */
  readAtMs: wholeNumber().notNull(),
  runsSinceMs: wholeNumber().notNull(),
});
