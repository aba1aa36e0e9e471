import { and, asc, between, desc, type SQL, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database.ts';
import { type LogEvent, log } from './tables.ts';

/** A rejected request is kept whole, so a count alone would let a page run to gigabytes. */
const PAGE_BYTES = 4_000_000;
const EVENT_BYTES = sql<number>`octet_length(data) + coalesce(octet_length(request), 0)`;

export interface LogPage {
  events: LogEvent[];
  more: boolean;
}

/** The event that fills a page is in it, so that a large one cannot stop its reader. */
function countThatFit(sizes: { bytes: number }[]): number {
  let total = 0;
  for (const [index, { bytes }] of sizes.entries()) {
    total += bytes;
    if (total >= PAGE_BYTES) return index + 1;
  }
  return sizes.length;
}

/** The first of one site's events that match, bounded in number and in bytes. */
export async function readPage(
  db: Db,
  where: SQL | undefined,
  limit: number,
  first: 'oldest' | 'newest' = 'oldest',
): Promise<LogPage> {
  const order = first === 'oldest' ? asc(log.seq) : desc(log.seq);
  const sizes = await db
    .select({ seq: log.seq, bytes: EVENT_BYTES })
    .from(log)
    .where(where)
    .orderBy(order)
    .limit(limit + 1);
  const seqs = sizes.slice(0, Math.min(limit, countThatFit(sizes))).map(({ seq }) => seq);
  if (seqs.length === 0) return { events: [], more: false };

  const measured = between(log.seq, Math.min(...seqs), Math.max(...seqs));
  const events = await db.select().from(log).where(and(where, measured)).orderBy(order);
  return { events, more: sizes.length > seqs.length };
}
