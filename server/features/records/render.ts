import { once } from 'node:events';
import { MINUTE_MS } from '../../../shared/time.ts';
import { startWorker } from '../../platform/worker.ts';
import type { RoundFile } from './pdf/round-file.ts';
import type { Sheet } from './workbook.ts';

const TIMEOUT_MS = 3 * MINUTE_MS;
const HEAP_MB = 768;

export type Job = { sheets: Sheet[] } | { round: RoundFile };

/** Writes a workbook or a PDF in a worker thread, so that syncing tablets never wait for it. */
export async function render(job: Job): Promise<Uint8Array> {
  const worker = startWorker(import.meta.url, {
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  try {
    const [bytes] = await once(worker, 'message', { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return bytes;
  } finally {
    await worker.terminate();
  }
}
