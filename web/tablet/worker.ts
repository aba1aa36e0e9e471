import { Workbox } from 'workbox-window';
import { HOUR_MS } from '../../shared/time.ts';
import type { WorkerMessage } from '../sync/browser.ts';
import { createSignal, type Signal } from './signal.ts';

/** The page's side of the service worker. */
export interface Worker {
  /** Asks the browser to send the outbox when there is signal, even with the app closed. */
  flushLater(): void;
  updateReady: Signal<boolean>;
  lookForUpdate(): void;
  applyUpdate(): void;
}

/** Workbox stops listening after one update, even one that failed because the link dropped. */
function onEachUpdate(registration: ServiceWorkerRegistration, tell: () => void): void {
  registration.addEventListener('updatefound', () => {
    const { installing, active } = registration;
    installing?.addEventListener('statechange', () => {
      if (active && installing.state === 'installed') tell();
    });
  });
}

export function startWorker(): Worker {
  const updateReady = createSignal(false);
  // Some private windows have no service worker. The app still works for as long as it is open.
  if (!('serviceWorker' in navigator))
    return {
      flushLater() {},
      updateReady,
      lookForUpdate() {},
      applyUpdate: () => location.reload(),
    };

  const workbox = new Workbox('/service-worker.js');
  const registering = workbox.register().catch(() => undefined);
  workbox.addEventListener('waiting', () => updateReady.set(true));
  registering.then((found) => found && onEachUpdate(found, () => updateReady.set(true)));
  // Another tab took the update. This one carries on until its operator chooses to reload.
  workbox.addEventListener('controlling', ({ isUpdate }) => isUpdate && updateReady.set(true));
  const lookForUpdate = (): void => void workbox.update().catch(() => {});
  setInterval(lookForUpdate, HOUR_MS);
  // A tablet that sleeps between rounds, and walks them without signal, may miss every hour.
  addEventListener('online', lookForUpdate);
  document.addEventListener('visibilitychange', () => document.hidden || lookForUpdate());

  return {
    updateReady,
    lookForUpdate,
    async flushLater() {
      const message: WorkerMessage = { type: 'FLUSH_LATER' };
      (await navigator.serviceWorker.ready).active?.postMessage(message);
    },
    async applyUpdate() {
      if (!(await registering)?.waiting) return location.reload();
      navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
      workbox.messageSkipWaiting();
    },
  };
}
