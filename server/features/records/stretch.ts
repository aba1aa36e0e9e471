import { and, eq } from 'drizzle-orm';
import { found } from '../../core/api/route.ts';
import { log } from '../../core/log/tables.ts';
import { type SiteRow, sites } from '../../core/sites/tables.ts';
import type { Scope } from './scope.ts';

export interface Stretch {
  afterSeq: number;
  throughSeq: number;
}

/** The log has no index by time, which would slow ingest. Within a run, use binary search. */
async function lastBefore({ db, site }: Scope, atMs: number, run: Stretch): Promise<number> {
  let [low, high] = [run.afterSeq, run.throughSeq];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    const [event] = await db
      .select({ atMs: log.atMs })
      .from(log)
      .where(and(eq(log.siteId, site.id), eq(log.seq, middle)));
    if (event && event.atMs < atMs) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * Where a moment divides the log. If the server's clock has ever gone back, it is the place that leaves
 * the fewest events on the wrong side, so those with a wrong time stay among their neighbours.
 */
async function cutAt(
  scope: Scope,
  atMs: number,
  { setBackSeqs, headSeq }: SiteRow,
): Promise<number> {
  if (atMs > scope.nowMs) return headSeq;
  let best = { cut: 0, lead: 0 };
  // How many more events are earlier than the moment than are not, from the start of the log.
  let lead = 0;
  let afterSeq = 0;
  for (const throughSeq of [...setBackSeqs, headSeq]) {
    const cut = await lastBefore(scope, atMs, { afterSeq, throughSeq });
    lead += cut - afterSeq;
    if (lead > best.lead) best = { cut, lead };
    if (throughSeq === headSeq) break;
    // Events dated in the future are known to be wrong, so they count for neither side.
    lead -= (await lastBefore(scope, scope.nowMs + 1, { afterSeq: cut, throughSeq })) - cut;
    afterSeq = throughSeq;
  }
  return best.cut;
}

/** The events that the server received in the period. */
export async function stretchOf(scope: Scope): Promise<Stretch> {
  const site = found((await scope.db.select().from(sites).where(eq(sites.id, scope.site.id)))[0]);
  return {
    afterSeq: scope.from ? await cutAt(scope, scope.fromMs, site) : 0,
    throughSeq: scope.to ? await cutAt(scope, scope.toMs, site) : site.headSeq,
  };
}
