import { boolean, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { Site, SiteSettings } from '../../../shared/sites/api.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { wholeNumber } from '../../platform/columns.ts';

/** Two servers' clocks differ by a little, and that is no setting back. */
export const SET_BACK_MS = MINUTE_MS;

export const sites = pgTable('sites', {
  id: uuid().primaryKey(),
  seq: wholeNumber().notNull(),
  settings: jsonb().$type<SiteSettings & Pick<Site, 'hidden'>>().notNull(),
  sample: boolean().notNull(),
  createdAtMs: wholeNumber().notNull(),
  /** A secret that goes into the digest of each of the site's rows. */
  digestKey: uuid().notNull().defaultRandom(),
  /** The last event of the site's log. Every writer locks this row to move it (S1). */
  headSeq: wholeNumber().notNull(),
  headHash: text().notNull(),
  headAtMs: wholeNumber().notNull().default(0),
  /** The events after which the server's clock went back. Between them the log is in order of time. */
  setBackSeqs: jsonb().$type<number[]>().notNull().default([]),
});
export type SiteRow = typeof sites.$inferSelect;

/**
 * One row, which a trigger keeps: every site that was ever added. A site that is deleted whole takes
 * its log with it, so only this can show that it was there.
 */
export const siteList = pgTable('site_list', {
  only: boolean().primaryKey().default(true),
  sites: jsonb().$type<{ id: string; name: string }[]>().notNull(),
  /** Each site's id, hashed with the hash of those before it. */
  hash: text().notNull(),
});

/** The first column of every table of site data, and of its key. */
export const siteId = () =>
  uuid()
    .notNull()
    .references(() => sites.id);
