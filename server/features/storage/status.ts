import { sql } from 'drizzle-orm';
import type { Storage } from '../../../shared/storage/status.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import type { Db } from '../../platform/database.ts';
import { serverStorage } from './tables.ts';

/** A process that has written nothing for this long is taken to have stopped. */
const STALE_MS = MINUTE_MS;

export async function readStorage(db: Db): Promise<Storage | null> {
  const [row] = await db.select().from(serverStorage);
  return row?.status ?? null;
}

/**
 * Processes that share a database may each have a copy, or none. The one with the newest copy
 * speaks for all. The private cluster has only one process, whose word always stands.
 */
export async function saveStorage(db: Db, status: Storage): Promise<void> {
  const stored = serverStorage.status;
  const rank = status.copy ? (status.copy.copiedAtMs ?? 0) : -1;
  const outranks = sql`
    (${stored}->>'checkedAtMs')::numeric
      not between ${status.checkedAtMs - STALE_MS} and ${status.checkedAtMs + STALE_MS}
    or ${stored}->>'copy' is null
    or coalesce((${stored}->'copy'->>'copiedAtMs')::numeric, 0) <= ${rank}`;
  await db
    .insert(serverStorage)
    .values({ status })
    .onConflictDoUpdate({
      target: serverStorage.only,
      set: { status },
      setWhere: status.dataFolder ? undefined : outranks,
    });
}
