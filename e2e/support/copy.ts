import { expect } from '@playwright/test';
import { type ApiClient, apiClient } from '../../server/testing/client.ts';
import { getSession } from '../../shared/access/api.ts';
import { getStorage } from '../../shared/storage/api.ts';

/** Waits until the server says that its copy holds all that has been committed so far. */
export async function copied(admin: ApiClient) {
  const nowMs = Date.now();
  const [site] = (await admin.call(getSession)).sites;
  const console = apiClient(admin.fetch, { siteId: site.id }, admin.headers);
  await expect
    .poll(async () => (await console.call(getStorage))?.copy?.copiedAtMs ?? 0, { timeout: 120_000 })
    .toBeGreaterThan(nowMs);
}
