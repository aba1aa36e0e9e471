import { and, eq } from 'drizzle-orm';
import type { Db } from '../../platform/database.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { type LogEvent, log } from './tables.ts';

/** A point in a site's log. Its hash stands for every event up to there. */
export interface Head {
  seq: number;
  hash: string;
}

/** Covers every column; the request's text is covered through its own hash. */
export function hashEvent(previousHash: string, event: Omit<LogEvent, 'hash'>): string {
  return sha256Sync(
    JSON.stringify([
      previousHash,
      event.siteId,
      event.seq,
      event.atMs,
      event.type,
      event.actorKind,
      event.actorId,
      event.actorName,
      event.subject,
      event.data,
      event.requestId,
      event.requestSha256,
      event.outcome,
    ]),
  );
}

export async function logHolds(db: Db, siteId: string, head: Head): Promise<boolean> {
  const same = and(eq(log.siteId, siteId), eq(log.seq, head.seq), eq(log.hash, head.hash));
  return (await db.$count(log, same)) > 0;
}
