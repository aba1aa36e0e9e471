import { openStore, type Store } from '../store/store.ts';

/** What a page may ask of the service worker. */
export type WorkerMessage = { type: 'FLUSH_LATER' | 'SKIP_WAITING' };

/** The store, with every other tab and the service worker told of each commit. */
export function openSharedStore(onCommitElsewhere?: () => void): Store {
  const store = openStore();
  const channel = new BroadcastChannel('shiftcheck');
  store.onCommit(() => channel.postMessage('committed'));
  channel.onmessage = onCommitElsewhere ?? null;
  return store;
}
