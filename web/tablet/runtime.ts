import { correctionOf } from '../../shared/sync/clock.ts';
import { wallClock } from '../../shared/time.ts';
import type { Store } from '../store/store.ts';
import { type AutoSync, type SyncActivity, startAutoSync } from '../sync/auto-sync.ts';
import { openSharedStore } from '../sync/browser.ts';
import { createDrainLock } from '../sync/drain-lock.ts';
import { WORK_OFFLINE } from '../sync/work-offline.ts';
import { correctClock } from '../ui/clock.ts';
import { followStore, type LiveMirror } from '../view/live-mirror.ts';
import { createRecorder, type Recorder } from '../view/recorder.ts';
import { waitingWork } from '../view/waiting.ts';
import type { Drafts } from './drafts/drafts.ts';
import { startDrafts } from './drafts/start-drafts.ts';
import { createSignal, type Signal } from './signal.ts';
import { type Claims, startClaims } from './tasks/claims.ts';
import { startWorker, type Worker } from './worker.ts';

const FIRST_SCREEN_MS = 200;

/** The parts of the tablet app that live as long as its page. */
export interface Runtime {
  store: Store;
  mirror: LiveMirror;
  record: Recorder;
  drafts: Drafts;
  sync: AutoSync;
  activity: Signal<SyncActivity>;
  worker: Worker;
  claims: Claims;
  /** The browser has not promised to keep the store when it is short of space. */
  evictable: Signal<boolean>;
}

export async function startRuntime(): Promise<Runtime> {
  let follower: LiveMirror | undefined;
  const store = openSharedStore(() => follower?.reload());
  const following = followStore(store);
  const readingDrafts = startDrafts();
  // The first date formatter is slow to make, so it is made while the disk is being read.
  wallClock(0, 'UTC');
  const mirror = await following;
  follower = mirror;
  const followClock = (): void => correctClock(correctionOf(mirror.current().link?.clock));
  followClock();
  mirror.subscribe(followClock);
  const worker = startWorker();
  const claims = startClaims(store, mirror);
  const activity = createSignal<SyncActivity>({ running: false, last: undefined });
  const hasWork = (): boolean => waitingWork(mirror.current()).count > 0;

  const lock = createDrainLock();
  // The drain's script waits for the first screen to be drawn, unless someone asks for it.
  let wantDrain = (): void => {};
  const drainWanted = new Promise<void>((resolve) => (wantDrain = resolve));
  setTimeout(wantDrain, FIRST_SCREEN_MS);
  const sync = startAutoSync({
    async drain(options) {
      const deps = { store, now: Date.now, onSending: mirror.setSending };
      await drainWanted;
      const { drain } = await import('../sync/drain.ts').catch(() => ({ drain: undefined }));
      if (!drain) return 'unreachable';
      const result = await lock.run((signal) => drain(deps, { ...options, signal }));
      claims.afterDrain(result, options.force);
      return result;
    },
    hurry() {
      wantDrain();
      lock.hurry();
    },
    isUrgent() {
      const { link } = mirror.current();
      return hasWork() || link?.caughtUpSeq === 0 || !!link?.behind;
    },
    isHeld: () => !!mirror.current().local(WORK_OFFLINE),
    onActivity(next) {
      activity.set(next);
      // Chromium gives up after three tries, so the marker is renewed for as long as work waits.
      if (!next.running && hasWork()) worker.flushLater();
      // The store was wiped under this page, which must not go on showing what it held.
      if (!next.running && next.last === 'not_enrolled' && mirror.current().link) mirror.reload();
    },
  });

  addEventListener('online', sync.soon);
  document.addEventListener('visibilitychange', () => document.hidden || sync.soon());

  const save = createRecorder({ store, mirror, now: Date.now, newId: () => crypto.randomUUID() });
  const record: Recorder = async (...tap) => {
    const result = await save(...tap);
    if (result.saved) {
      sync.soon();
      worker.flushLater();
    }
    return result;
  };

  const evictable = createSignal(true);
  navigator.storage?.persist?.().then(
    (granted) => evictable.set(!granted),
    () => {},
  );
  const drafts = await readingDrafts;
  return { store, mirror, record, drafts, sync, activity, worker, claims, evictable };
}
