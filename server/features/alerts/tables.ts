import { integer, json, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type {
  ChannelKind,
  ChannelTarget,
  Failure,
  SetAside,
} from '../../../shared/alerts/channel.ts';
import type { Urgency } from '../../../shared/inbox/need.ts';
import type { Language } from '../../../shared/words/languages.ts';
import { siteId } from '../../core/sites/tables.ts';
import { wholeNumber } from '../../platform/columns.ts';
import type { Waiting } from './message.ts';

export const alertChannels = pgTable(
  'alert_channels',
  {
    siteId: siteId(),
    id: uuid().notNull(),
    name: text().notNull(),
    kinds: jsonb().$type<ChannelKind[]>().notNull(),
    language: text().$type<Language>().notNull(),
    target: jsonb().$type<ChannelTarget>().notNull(),
    signingSecret: text().notNull(),
    /** The member whose subscription it is. */
    subscriberId: uuid(),
    // For these three, `withDefaults` says what null stands for.
    lowestSeverity: text().$type<Urgency>(),
    acknowledgeMinutes: integer(),
    escalationStep: integer(),
    // The rest is the state of delivery. It is no record, so it is written without the log.
    /** Every routine alert up to this `seq` has been sent, or is in `waiting`. */
    cursor: wholeNumber().notNull(),
    /** The same for urgent ones, which are High or critical. */
    urgentCursor: wholeNumber().notNull().default(0),
    /** It takes part in escalating only what is raised after this `seq`. */
    escalatesAfterSeq: wholeNumber().notNull().default(0),
    /** Oldest first. Not jsonb, which would reorder a retry's content. */
    waiting: json().$type<Waiting[]>().notNull().default([]),
    setAside: json().$type<SetAside[]>().notNull().default([]),
    /** Until then, one server process is sending one of `waiting`. */
    claimedUntilMs: wholeNumber(),
    failure: jsonb().$type<Failure>(),
    lastSentAtMs: wholeNumber(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.id] })],
);
export type ChannelRow = typeof alertChannels.$inferSelect;
