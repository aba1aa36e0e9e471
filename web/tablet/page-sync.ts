import { SECOND_MS } from '../../shared/time.ts';
import type { Store } from '../store/store.ts';
import { type AutoSync, type AutoSyncDeps, startAutoSync } from '../sync/auto-sync.ts';
import type { DrainOptions, DrainResult } from '../sync/drain.ts';
import { createDrainLock } from '../sync/drain-lock.ts';
import { WORK_OFFLINE } from '../sync/work-offline.ts';
import type { LiveMirror } from '../view/live-mirror.ts';
import { waitingWork } from '../view/waiting.ts';
import type { Claims } from './tasks/claims.ts';

const FIRST_SCREEN_MS = 100;
/** A drain can take an hour on a weak link, and a task's lease must not lapse meanwhile. */
const RENEW_EVERY_MS = 30 * SECOND_MS;

export interface PageSyncDeps extends Pick<AutoSyncDeps, 'onActivity'> {
  store: Store;
  mirror: LiveMirror;
  claims: Claims;
}

/** Ties the drain to this page: its lock, its mirror, its tasks and the browser's events (T6). */
export function startPageSync({ store, mirror, claims, onActivity }: PageSyncDeps): AutoSync {
  const lock = createDrainLock();
  let forDocuments = new AbortController();
  let renewedAtMs = performance.now();
  // The drain's script waits for the first screen to be drawn, unless someone asks for it.
  let want = (): void => {};
  const wanted = new Promise<void>((resolve) => (want = resolve));
  setTimeout(want, FIRST_SCREEN_MS);

  function renewClaims(result: DrainResult, forced?: boolean): void {
    if (result !== 'unreachable') renewedAtMs = performance.now();
    claims.afterDrain(result, forced);
  }

  /** Photos and documents have the link between drains, and lose it the moment that another begins (T16). */
  async function fetchDocuments({ signal }: AbortController): Promise<void> {
    const { keepFindingPhotos } = await import('../sync/finding-photos.ts');
    // A photo that cannot be stored must not keep the documents away.
    await keepFindingPhotos({ store, mirror, lock }, signal).catch(() => {});
    const { keepDocuments } = await import('../sync/documents.ts');
    const result = await keepDocuments({ store, mirror, lock }, signal);
    // A drain looks for the signal, and the documents follow it again.
    if (result === 'cut_off') sync.soon();
  }

  async function drain({ force, onAnswer }: DrainOptions): Promise<DrainResult> {
    forDocuments.abort();
    await wanted;
    const loaded = await import('../sync/drain.ts').catch(() => undefined);
    if (!loaded) return 'unreachable';
    function answered(moved: boolean): void {
      onAnswer?.(moved);
      if (moved && performance.now() - renewedAtMs > RENEW_EVERY_MS) renewClaims('sent');
    }

    // Each commit by anyone else makes this page read its whole store again.
    if (!document.hidden) lock.hurry();
    const deps = { store, now: Date.now, onSending: mirror.setSending };
    const result = await lock.run((signal) =>
      loaded.drain(deps, { force, signal, onAnswer: answered }),
    );
    renewClaims(result, force);
    forDocuments = new AbortController();
    // Whatever fails there is tried again after the next drain.
    if (result === 'sent' || result === 'stuck') fetchDocuments(forDocuments).catch(() => {});
    return result;
  }

  const sync = startAutoSync({
    drain,
    hurry() {
      want();
      lock.hurry();
    },
    isUrgent() {
      const now = mirror.current();
      return waitingWork(now).count > 0 || now.link?.caughtUpSeq === 0 || !!now.link?.behind;
    },
    isHeld: () => !!mirror.current().local(WORK_OFFLINE),
    onActivity,
  });
  addEventListener('online', sync.soon);
  document.addEventListener('visibilitychange', () => document.hidden || sync.soon());
  return sync;
}
