import 'fake-indexeddb/auto';
import { randomBytes, randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { outboxFileSchema } from '../../shared/protocol/api.ts';
import type { SyncRequest } from '../../shared/protocol/request.ts';
import { countUnsent, saveRequests } from './outbox.ts';
import { readOutboxFile } from './outbox-file.ts';
import { openStore } from './store.ts';

test("T9: the file has one site's requests and photos to the byte, and the outbox keeps them", async () => {
  const store = openStore(randomUUID());
  async function save(siteId: string, sha256: string) {
    const request = { requestId: randomUUID(), kind: 'confirm' } as SyncRequest;
    const bytes = randomBytes(300_000);
    const photo = { sha256, jpeg: new Uint8Array(bytes).buffer, createdAtMs: 0 };
    await saveRequests(store, siteId, [request], [photo]);
    return { siteId, requests: [request], photos: { [sha256]: bytes.toString('base64') } };
  }
  const ours = await save(randomUUID(), 'a'.repeat(64));
  await save(randomUUID(), 'b'.repeat(64));

  const tablet = { id: randomUUID(), name: 'Tablet 1' };
  const file = outboxFileSchema.parse(await readOutboxFile(store, ours.siteId, tablet));
  expect(file).toEqual({ format: 'shiftcheck-outbox/1', rows: [], tablet, ...ours });
  expect(await countUnsent(store)).toBe(2);
});
