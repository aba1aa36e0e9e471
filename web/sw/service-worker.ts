import '../api/no-eval.ts';
import { Queue } from 'workbox-background-sync';
import {
  cleanupOutdatedCaches,
  createHandlerBoundToURL,
  precacheAndRoute,
} from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';
import { readLink } from '../store/link.ts';
import { unsentPhotos } from '../store/photos.ts';
import { nextBatch } from '../sync/batches.ts';
import { inTurn, openSharedStore, type WorkerMessage } from '../sync/browser.ts';
import { drain } from '../sync/drain.ts';
import { serveOutgoingAssets } from './outgoing-assets.ts';

declare const self: ServiceWorkerGlobalScope;

precacheAndRoute(self.__WB_MANIFEST);
cleanupOutdatedCaches();
serveOutgoingAssets();
registerRoute(
  new NavigationRoute(createHandlerBoundToURL('/index.html'), {
    denylist: [/^\/(api|console|connect|healthz|metrics)\b/],
  }),
);

const store = openSharedStore();

async function hasWork(): Promise<boolean> {
  const link = await readLink(store);
  if (!link) return false;
  const waiting = await Promise.all([
    nextBatch(store, link, 1, new Set()),
    unsentPhotos(store, link.siteId),
  ]);
  return waiting.flat().length > 0;
}

/**
 * The queue holds only a marker, never the work: Workbox's own replay deletes a request before
 * sending it and takes a 500 for success. Throwing asks the browser to try again later (T6).
 */
const queue = new Queue('outbox', {
  maxRetentionTime: Infinity,
  async onSync({ queue }) {
    // An open page usually sends first, and a needless drain here would make it read its store again.
    const result = await inTurn(async () =>
      (await hasWork()) ? drain({ store, now: Date.now }) : 'sent',
    );
    if (result !== 'sent') throw new Error(`The outbox still has work: ${result}`);
    while (await queue.shiftRequest());
    // A tap since the drain ended may have found the marker still there.
    if (await hasWork()) await flushLater();
  },
});

async function flushLater(): Promise<void> {
  if ((await queue.size()) > 0) await queue.registerSync();
  else await queue.pushRequest({ request: new Request('/flush-marker') });
}

self.addEventListener('message', (event) => {
  const { type }: WorkerMessage = event.data;
  if (type === 'FLUSH_LATER') event.waitUntil(flushLater());
  if (type === 'SKIP_WAITING') self.skipWaiting();
});

// The first worker takes over at once. A later one waits until an operator accepts the update.
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
