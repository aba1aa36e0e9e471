import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND_MS } from '../../../shared/time.ts';
import type { Deps } from '../../platform/deps.ts';
import { type SiteWrite, SYSTEM, writeSite } from './write-site.ts';

/** How long one site may hold up the next, and how long the slowest may hold up the next run. */
const PATIENCE_MS = { site: SECOND_MS, run: 30 * SECOND_MS };

type Work = (write: SiteWrite) => Promise<void>;

/** By work: the sites whose write has not ended. They are left out, so that writes never pile up. */
const unfinished = new WeakMap<Work, Set<string>>();

function atMost(ms: number, writes: Promise<unknown>, signal?: AbortSignal): Promise<unknown> {
  const timeUp = sleep(ms, undefined, { signal, ref: false }).catch(() => {});
  return Promise.race([writes, timeUp]);
}

/**
 * Does timed work at one site after another. A site that fails is logged, and one that is locked is
 * left to finish by itself, so that neither holds up the rest.
 */
export async function writeEachSite(
  deps: Deps,
  siteIds: Iterable<string>,
  stopping: AbortSignal,
  work: Work,
): Promise<void> {
  const busy = unfinished.get(work) ?? new Set();
  unfinished.set(work, busy);
  const writes: Promise<unknown>[] = [];
  for (const siteId of siteIds) {
    if (stopping.aborted) break;
    if (busy.has(siteId)) continue;
    busy.add(siteId);
    const write = writeSite(deps, siteId, SYSTEM, work)
      .catch((err) => deps.logger.error({ err, siteId, work: work.name }, 'timed work failed'))
      .finally(() => busy.delete(siteId));
    writes.push(write);
    await atMost(PATIENCE_MS.site, write);
  }
  await atMost(PATIENCE_MS.run, Promise.all(writes), stopping);
}
