import pLimit from 'p-limit';
import { type ImportResult, MAX_FILE_MB, refusal } from '../../../shared/import/refusal.ts';
import { startWorker } from '../../platform/worker.ts';
import type { ImportOptions } from './read-file.ts';

export const MAX_FILE_BYTES = MAX_FILE_MB * 2 ** 20;
const MAX_WAITING = 8;

export interface WorkerLimits {
  timeoutMs: number;
  heapMb: number;
}

const oneAtATime = pLimit(1);

/**
 * Reads a file in a worker thread, so that syncing tablets never wait for it.
 * Imports run one at a time: one core and one worker's memory are all they can have.
 */
export async function importFile(
  bytes: Uint8Array,
  options: ImportOptions,
  limits: WorkerLimits = { timeoutMs: 30_000, heapMb: 320 },
): Promise<ImportResult> {
  if (bytes.length > MAX_FILE_BYTES) return refusal('too-large');
  if (oneAtATime.pendingCount >= MAX_WAITING) return refusal('busy');
  return oneAtATime(runWorker, bytes, options, limits);
}

async function runWorker(
  bytes: Uint8Array,
  options: ImportOptions,
  limits: WorkerLimits,
): Promise<ImportResult> {
  const worker = startWorker(import.meta.url, {
    workerData: { bytes, options },
    resourceLimits: { maxOldGenerationSizeMb: limits.heapMb },
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<ImportResult>((resolve, reject) => {
      timer = setTimeout(() => resolve(refusal('too-complex')), limits.timeoutMs);
      worker.once('message', resolve);
      worker.on('error', (error: NodeJS.ErrnoException) => {
        if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') resolve(refusal('too-complex'));
        else reject(error);
      });
    });
  } finally {
    clearTimeout(timer);
    await worker.terminate();
  }
}
