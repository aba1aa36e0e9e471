import { sql } from 'drizzle-orm';
import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { CommandContent, Fault } from '../../../shared/tasks/command.ts';
import type { Task } from '../../../shared/tasks/task.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';

/** Spelled the same in queries and in the indexes, so that PostgreSQL uses the indexes. */
export const isUnfinished = sql`finished_at_ms is null`;
export const hasUnseenMismatch = sql`task @? '$.mismatches[*] ? (!exists(@.seen))'`;

export const tasks = pgTable(
  'tasks',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    seq: wholeNumber().notNull(),
    task: jsonb().$type<Task>().notNull(),
    firstSeq: wholeNumber().notNull(),
    findingId: uuid().notNull(),
    finishedAtMs: wholeNumber(),
    archived: boolean().notNull().default(false),
    // The latest claim. No replica holds these, so a heartbeat gives tablets nothing to pull.
    claimGeneration: integer().notNull().default(0),
    claimTokenSha256: text(),
    heardAtMs: wholeNumber().notNull().default(0),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    uniqueIndex('tasks_feed').on(table.siteId, table.seq),
    uniqueIndex('tasks_by_arrival').on(table.siteId, table.firstSeq),
    index('tasks_unfinished').on(table.siteId, table.firstSeq).where(isUnfinished),
    index('tasks_unseen_mismatch').on(table.siteId).where(hasUnseenMismatch),
    index('tasks_by_finding').on(table.siteId, table.findingId),
  ],
);
export type TaskRow = typeof tasks.$inferSelect;

export const isActive = sql`withdrawn_at_ms is null`;

/** Triggers refuse a delete, and any update that would undo a step or change what was authorised. */
export const commands = pgTable(
  'commands',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    taskId: uuid().notNull(),
    /** It follows the task's holder until delivery, and is null while there is none. */
    executionId: uuid(),
    snapshot: jsonb().$type<Omit<CommandContent, 'execution_id'>>().notNull(),
    authorisedBy: text().notNull(),
    authorisedAtMs: wholeNumber().notNull(),
    sha256: text(),
    deliveries: integer().notNull().default(0),
    deliveredAtMs: wholeNumber(),
    lastDeliveredAtMs: wholeNumber(),
    acknowledgedAtMs: wholeNumber(),
    withdrawnAtMs: wholeNumber(),
    fault: text().$type<Fault>(),
  },
  (table) => [
    primaryKey({ columns: [table.siteId, table.id] }),
    index('commands_by_task').on(table.siteId, table.taskId),
    uniqueIndex('commands_one_active').on(table.siteId, table.taskId).where(isActive),
  ],
);
export type CommandRow = typeof commands.$inferSelect;

/** The command that each idempotency key was first used for (C6). Append-only. */
export const ackKeys = pgTable(
  'ack_keys',
  { siteId: siteId(), key: text().notNull(), commandId: uuid().notNull() },
  (table) => [primaryKey({ columns: [table.siteId, table.key] })],
);
