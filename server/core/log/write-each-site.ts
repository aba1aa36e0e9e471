import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND_MS } from '../../../shared/time.ts';
import type { Deps } from '../../platform/deps.ts';
import { type SiteWrite, SYSTEM, writeSite } from './write-site.ts';

/** How long one site may hold up the next, and how long the slowest may hold up the next run. */
const PATIENCE_MS = { site: SECOND_MS, run: 15 * SECOND_MS };

/** Each write that has not ended, by its work and site, so that none is begun twice. */
const unfinished = new Set<string>();

function atMost(ms: number, writes: Promise<unknown>): Promise<unknown> {
  return Promise.race([writes, sleep(ms, undefined, { ref: false })]);
}

/**
 * Does timed work at one site after another. A site that fails is logged, and one that is locked is
 * left to finish by itself, so that neither holds up the rest. Gives the sites at which the work was
 * begun and has not failed.
 */
export async function writeEachSite(
  deps: Deps,
  name: string,
  siteIds: Iterable<string>,
  stopping: AbortSignal,
  work: (write: SiteWrite) => Promise<unknown>,
): Promise<string[]> {
  const writes = new Map<string, Promise<unknown>>();
  for (const siteId of siteIds) {
    const key = `${name} at ${siteId}`;
    if (stopping.aborted || unfinished.has(key)) continue;
    unfinished.add(key);
    const write = writeSite(deps, siteId, SYSTEM, work)
      .catch((err: unknown) => {
        writes.delete(siteId);
        deps.logger.error({ err, siteId, work: name }, 'timed work failed');
      })
      .finally(() => unfinished.delete(key));
    writes.set(siteId, write);
    await atMost(PATIENCE_MS.site, write);
  }
  await atMost(PATIENCE_MS.run, Promise.all(writes.values()));
  return [...writes.keys()];
}
