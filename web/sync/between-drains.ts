import type { DocumentStore } from '../store/documents.ts';
import type { LiveMirror } from '../view/live-mirror.ts';
import type { DrainLock } from './drain-lock.ts';
import type { DrainDeps } from './sender.ts';
import { WORK_OFFLINE } from './work-offline.ts';

export interface FetchDeps extends Omit<DrainDeps, 'now'> {
  mirror: LiveMirror;
  lock: Pick<DrainLock, 'run'>;
  files?: DocumentStore;
}

/** `cut_off`: the link went, after some had come. `paused`: anything else that left some to fetch. */
export type FetchResult = 'done' | 'paused' | 'cut_off';

interface Job {
  /** Asked without the lock, which is only taken if there is something to fetch. */
  hasWork(): Promise<boolean>;
  run(stop: AbortSignal): Promise<FetchResult>;
}

/** Lends the link to a job that can wait. It ends at once when `drainBegins`, at a new request, and on hold (T16). */
export async function betweenDrains(
  { store, lock }: FetchDeps,
  drainBegins: AbortSignal,
  job: Job,
): Promise<FetchResult> {
  const stop = new AbortController();
  const end = (): void => stop.abort();
  if (drainBegins.aborted) end();
  drainBegins.addEventListener('abort', end);
  const stopListening = store.onCommit((commit) => {
    const isTap = commit.tag === 'delta' && commit.entries?.some(({ receipt }) => !receipt);
    if (isTap || (commit.tag === 'local' && commit.key === WORK_OFFLINE)) end();
  });

  try {
    if (!(await job.hasWork())) return 'done';
    if (stop.signal.aborted) return 'paused';
    return await lock.run((taken) => {
      taken.addEventListener('abort', end);
      return job.run(stop.signal);
    });
  } finally {
    stopListening();
  }
}
