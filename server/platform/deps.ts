import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import type { Db } from './database.ts';
import { createLanes, type InLane } from './lanes.ts';

/** One holds a site's lock, and the next is ready to take it. More would only tie up connections. */
export const WRITES_AT_ONCE = 2;

/** All that features take from the outside world, so that tests and the simulator can replace it. */
export interface Deps {
  db: Db;
  logger: Logger;
  now(): number;
  newId(): string;
  /** Where a site's writes wait without a connection. Not needed where `db` is a single one. */
  queueWrite?: InLane;
}

export function createDeps(db: Db, logger: Logger): Deps {
  return { db, logger, now: Date.now, newId: randomUUID, queueWrite: createLanes(WRITES_AT_ONCE) };
}
