import { correctionOf } from '../../shared/sync/clock.ts';
import { wallClock } from '../../shared/time.ts';
import type { Store } from '../store/store.ts';
import type { AutoSync, SyncActivity } from '../sync/auto-sync.ts';
import { openSharedStore } from '../sync/browser.ts';
import { correctClock } from '../ui/clock.ts';
import { followStore, type LiveMirror } from '../view/live-mirror.ts';
import { createRecorder, type Recorder } from '../view/recorder.ts';
import { waitingWork } from '../view/waiting.ts';
import type { Drafts } from './drafts/drafts.ts';
import { startDrafts } from './drafts/start-drafts.ts';
import { startPageSync } from './page-sync.ts';
import { createSignal, type Signal } from './signal.ts';
import { type Claims, startClaims } from './tasks/claims.ts';
import { startWorker, type Worker } from './worker.ts';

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

  const sync = startPageSync({
    store,
    mirror,
    claims,
    onActivity(next) {
      activity.set(next);
      // Chromium gives up after three tries, so the marker is renewed for as long as work waits.
      if (!next.running && hasWork()) worker.flushLater();
      // The store was wiped under this page, which must not go on showing what it held.
      if (!next.running && next.last === 'not_enrolled' && mirror.current().link) mirror.reload();
    },
  });

  const save = createRecorder({
    store,
    mirror,
    now: Date.now,
    newId: () => crypto.randomUUID(),
    loadKinds: async () => (await import('../../shared/protocol/kinds.ts')).KINDS,
  });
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
