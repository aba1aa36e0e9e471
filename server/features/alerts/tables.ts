import { integer, json, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { ChannelKind, Failure, Target } from '../../../shared/alerts/channel.ts';
import type { Language } from '../../../shared/words/languages.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';
import type { Message } from './message.ts';

export const alertChannels = pgTable(
  'alert_channels',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    name: text().notNull(),
    kinds: jsonb().$type<ChannelKind[]>().notNull(),
    language: text().$type<Language>().notNull(),
    target: jsonb().$type<Target>().notNull(),
    signingSecret: text().notNull(),
    // The rest is the state of delivery. It is no record, so it is written without the log.
    /** Every alert up to this `seq` has been sent, or is in `message`. */
    cursor: wholeNumber().notNull(),
    /** Kept until it is delivered. Not jsonb, which would reorder a retry's content. */
    message: json().$type<Message>(),
    /** Until then, one server process is sending `message`. */
    claimedUntilMs: wholeNumber(),
    failure: jsonb().$type<Failure>(),
    failedAttempts: integer().notNull().default(0),
    retryAtMs: wholeNumber(),
    lastSentAtMs: wholeNumber(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.id] })],
);
export type ChannelRow = typeof alertChannels.$inferSelect;
