import type { Page } from '@playwright/test';

/** Saves a photo as taking it would have, at a size of the caller's choosing. */
export async function seedPhoto(page: Page, siteId: string, sha256: string, jpeg: Buffer) {
  await page.evaluate(
    async ({ state, base64 }) => {
      const opening = indexedDB.open('shiftcheck');
      await new Promise((opened) => opening.addEventListener('success', opened));
      const tx = opening.result.transaction(['photos', 'photoBytes'], 'readwrite');
      const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
      tx.objectStore('photos').put(state);
      tx.objectStore('photoBytes').put(bytes.buffer, state.sha256);
      await new Promise((committed) => tx.addEventListener('complete', committed));
      opening.result.close();
      new BroadcastChannel('shiftcheck').postMessage('');
    },
    { state: { sha256, siteId, createdAtMs: Date.now() }, base64: jpeg.toString('base64') },
  );
}
