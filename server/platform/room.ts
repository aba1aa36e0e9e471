import { sql } from 'drizzle-orm';
import type { Logger } from 'pino';
import type { Db } from './database.ts';

/**
 * PostgreSQL stops, and cannot start again, once it has no room for its own log. So work is refused
 * before that, while people can still sign in and be told.
 */
export const RESERVE_BYTES = 100_000_000;
const PROBE_EVERY_MS = 5000;

/** Disk full, and read-only, which is what many hosted databases become when they are full. */
const CANNOT_STORE: unknown[] = ['53100', '25006'];

export interface Room {
  /** The database cannot store work now. This ends by itself once it can. */
  isFull(): Promise<boolean>;
  /** Takes note of a failure, and says whether lack of room explains it. */
  explains(error: unknown): Promise<boolean>;
}

/** Of the database's disk, where this machine can see it. */
export type FreeBytes = () => Promise<number>;

function saysNoRoom(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return ('code' in error && CANNOT_STORE.includes(error.code)) || saysNoRoom(error.cause);
}

/** A small write can fit in a page that is there already, so this makes a file of 4 MB. */
function canStore(db: Db): Promise<boolean> {
  const probe = sql`
    create temporary table probe on commit drop as select repeat('x', 1000) from generate_series(1, 4000)`;
  // After any other failure, such as a user who may not make this table, the next write will tell.
  return db.execute(probe).then(
    () => true,
    (error: unknown) => !saysNoRoom(error),
  );
}

export function watchRoom(db: Db, logger: Logger, freeBytes?: FreeBytes): Room {
  /** When the database last refused a write, if it has taken none since. */
  let refusedAtMs: number | undefined;
  let wasFull = false;

  async function refuses(): Promise<boolean> {
    if (refusedAtMs !== undefined && performance.now() - refusedAtMs >= PROBE_EVERY_MS) {
      refusedAtMs = performance.now();
      if (await canStore(db)) refusedAtMs = undefined;
    }
    return refusedAtMs !== undefined;
  }

  async function isFull(): Promise<boolean> {
    const free = await freeBytes?.().catch(() => undefined);
    const full = (free !== undefined && free < RESERVE_BYTES) || (await refuses());
    if (full && !wasFull) logger.error({ freeBytes: free }, 'the database has no room for work');
    if (wasFull && !full) logger.warn('the database has room again');
    wasFull = full;
    return full;
  }

  return {
    isFull,
    explains(error) {
      if (saysNoRoom(error)) refusedAtMs = performance.now();
      return isFull();
    },
  };
}
