import { MAX_BATCH_BYTES, MAX_BATCH_REQUESTS } from '../../../shared/protocol/api.ts';

/** In characters. At three bytes each, this leaves room for the rest of the body. */
const BATCH_LENGTH = MAX_BATCH_BYTES / 4;

/** Splits requests, in order, into batches within the server's limits. */
export function inBatches<Item>(requests: Item[], most = MAX_BATCH_REQUESTS): Item[][] {
  const batches: Item[][] = [];
  let length = 0;
  for (const request of requests) {
    const own = JSON.stringify(request).length;
    const batch = batches.at(-1);
    if (batch && batch.length < most && length + own <= BATCH_LENGTH) {
      batch.push(request);
      length += own;
    } else {
      batches.push([request]);
      length = own;
    }
  }
  return batches;
}
