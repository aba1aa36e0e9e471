import { randomUUID } from 'node:crypto';
import { sql } from 'drizzle-orm';
import type { PgDatabase } from 'drizzle-orm/pg-core';
import { drizzle, type PostgresJsQueryResultHKT } from 'drizzle-orm/postgres-js';
import postgres from 'postgres';
import { withTlsSettings } from './database-url.ts';

/** The pool, or a transaction on it. */
export type Db = PgDatabase<PostgresJsQueryResultHKT>;

export interface Database {
  db: Db;
  close(): Promise<void>;
}

/** The first word of each connection's name in PostgreSQL. The second tells the pools apart. */
export const APPLICATION = 'shiftcheck';

/**
 * A receipt says that its commit is on disk, whatever the database's default is. This is set in
 * each transaction, since PgBouncer keeps nothing longer, and a stronger setting is left alone.
 */
function withDurableCommits(db: Db): Db {
  const begin = db.transaction.bind(db);
  db.transaction = (work, config) =>
    begin(async (tx) => {
      if (config?.accessMode !== 'read only') {
        await tx.execute(sql`
          select set_config('synchronous_commit', 'on', true)
          where current_setting('synchronous_commit') = 'off'`);
      }
      return work(tx);
    }, config);
  return db;
}

export function connect(url: string, maxConnections = 10): Database {
  const client = postgres(withTlsSettings(url), {
    max: maxConnections,
    // Named statements do not survive PgBouncer's transaction mode.
    prepare: false,
    // Or a query could be sent behind another site's, which is slow or waits for a lock.
    max_pipeline: 1,
    connect_timeout: 10,
    connection: { application_name: `${APPLICATION} ${randomUUID()}` },
    onnotice: () => {},
  });
  return {
    db: withDurableCommits(drizzle(client, { casing: 'snake_case' })),
    close: () => client.end({ timeout: 5 }),
  };
}

/** Runs reads that must all see the same moment, and takes no lock. */
export function inSnapshot<T>(db: Db, read: (snapshot: Db) => Promise<T>): Promise<T> {
  return db.transaction(read, { isolationLevel: 'repeatable read', accessMode: 'read only' });
}
