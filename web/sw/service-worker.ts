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
import { isForServer, nextBatch } from '../sync/batches.ts';
import { openSharedStore, type WorkerMessage } from '../sync/browser.ts';
import { type DrainResult, drain } from '../sync/drain.ts';
import { createDrainLock } from '../sync/drain-lock.ts';
import { drainThroughGaps } from '../sync/through-gaps.ts';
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
const lock = createDrainLock();

async function hasWork(): Promise<boolean> {
  const link = await readLink(store);
  if (!link) return false;
  const [{ entries }, photos] = await Promise.all([
    nextBatch(store, { requests: 1, bytes: 1 }, (entry) => isForServer(entry, link)),
    unsentPhotos(store, link.siteId),
  ]);
  return entries.length + photos.length > 0 || !!link.owes;
}

/** An open page usually sends first, and a needless drain here would make it read its store again. */
function drainWork(onAnswer: (moved: boolean) => void): Promise<DrainResult> {
  return lock.run(async (signal) =>
    (await hasWork()) ? drain({ store, now: Date.now }, { signal, onAnswer }) : 'sent',
  );
}

/** An open page looks for signal by itself. */
async function isAlone(): Promise<boolean> {
  const pages = await self.clients.matchAll({ type: 'window' });
  return pages.every((page) => page.visibilityState !== 'visible' || isConsole(page.url));
}

function isConsole(url: string): boolean {
  return new URL(url).pathname.startsWith('/console');
}

/**
 * The queue holds only a marker, never the work: Workbox's own replay deletes a request before
 * sending it and takes a 500 for success. Throwing asks the browser to try again later (T6).
 */
const queue = new Queue('outbox', {
  maxRetentionTime: Infinity,
  async onSync({ queue }) {
    const result = await drainThroughGaps({ drain: drainWork, isAlone });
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
