import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'drizzle-orm';
import type { Logger } from 'pino';
import { APPLICATION, connect, type Db } from '../../platform/database.ts';

const SILENCE_SECONDS = 10;
const LOOK_EVERY_MS = 2000;

/**
 * Rolls back all transactions of a process that has gone silent while holding up another. Nothing
 * is lost, as it has given no receipt for them. PostgreSQL's idle_in_transaction_session_timeout
 * would miss a process that stopped between a statement's Describe and its Execute.
 */
async function endFrozen(db: Db): Promise<number> {
  const ended = await db.execute(sql`
    with open as materialized (
      select * from pg_stat_activity
      where datname = current_database() and usename = current_user and xact_start is not null
    )
    select pg_terminate_backend(pid) from open where application_name in (
      select holder.application_name from open holder, open waiter
      where holder.application_name like ${`${APPLICATION} %`}
        and holder.wait_event_type = 'Client'
        and holder.state_change < now() - make_interval(secs => ${SILENCE_SECONDS})
        and waiter.wait_event_type = 'Lock'
        and holder.pid = any(pg_blocking_pids(waiter.pid)))`);
  return ended.length;
}

/** Sees to it that no frozen or cut-off process keeps a site's lock. Gives the function that stops it. */
export function watchForFrozenPeers(url: string, logger: Logger): () => Promise<void> {
  // Its own connection, since all of the pool's may be waiting for that lock.
  const { db, close } = connect(url, 1);
  const stopping = new AbortController();
  const { signal } = stopping;

  async function watch(): Promise<void> {
    for (let failing = false; !signal.aborted; ) {
      try {
        await sleep(LOOK_EVERY_MS, undefined, { signal });
        const transactions = await endFrozen(db);
        if (transactions > 0) logger.warn({ transactions }, 'rolled back a frozen process');
        failing = false;
      } catch (err) {
        if (!signal.aborted && !failing) logger.error({ err }, 'cannot look for frozen processes');
        failing = true;
      }
    }
  }

  const watching = watch();
  return async () => {
    stopping.abort();
    await Promise.all([close(), watching]);
  };
}
