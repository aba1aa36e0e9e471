import { boolean, jsonb, pgTable } from 'drizzle-orm/pg-core';
import type { Storage } from '../../../shared/storage/status.ts';
import type { Trouble } from '../../../shared/storage/troubles.ts';

/** A trouble from when it was first seen until it has stayed away, and the sites that were told of it. */
export interface Spell {
  trouble: Trouble;
  sinceMs: number;
  seenAtMs: number;
  toldSiteIds: string[];
}

/** One row: how the disk and the copy stand, for whichever server process is asked. */
export const serverStorage = pgTable('server_storage', {
  only: boolean().primaryKey().default(true),
  status: jsonb().$type<Storage>().notNull(),
  spells: jsonb().$type<Spell[]>().notNull().default([]),
});
