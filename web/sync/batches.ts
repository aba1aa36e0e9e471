import { knowsKind } from '../../shared/sync/protocol.ts';
import type { Link } from '../store/database.ts';
import type { Entry } from '../store/entry.ts';
import { unsentEntries } from '../store/outbox.ts';
import type { Store } from '../store/store.ts';

export const BATCH_REQUESTS = 500;
/** In characters. At three bytes each, this is still inside the server's limit. */
const BATCH_LENGTH = 1_000_000;

/**
 * The oldest requests that have never failed. Those that have go last and alone, so that they
 * hold up nothing (T7).
 */
export async function nextBatch(
  store: Store,
  { siteId, serverProtocol }: Link,
  limit: number,
  passedOver: Set<string>,
  afterPosition = 0,
): Promise<Entry[]> {
  const batch: Entry[] = [];
  let length = 0;
  let retry: Entry | undefined;
  for await (const entry of unsentEntries(store, limit, afterPosition)) {
    if (entry.siteId !== siteId || passedOver.has(entry.sha256)) continue;
    if (!knowsKind(entry.request.kind, serverProtocol)) continue;
    if (entry.failures) {
      retry ??= entry;
      continue;
    }
    batch.push(entry);
    length += entry.text.length;
    if (batch.length >= limit || length >= BATCH_LENGTH) break;
  }
  return batch.length === 0 && retry ? [retry] : batch;
}
