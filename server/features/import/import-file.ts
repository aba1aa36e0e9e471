import pLimit from 'p-limit';
import type { RegisterTable } from '../../../shared/import/equipment/register-table.ts';
import type { OperatorTable } from '../../../shared/import/operators/table.ts';
import {
  type ImportResult,
  MAX_FILE_MB,
  type Refusal,
  refusal,
} from '../../../shared/import/refusal.ts';
import { startWorker } from '../../platform/worker.ts';
import type { ImportOptions, Reader } from './read-file.ts';

export const MAX_FILE_BYTES = MAX_FILE_MB * 2 ** 20;
const MAX_WAITING = 8;
const WATCH_MS = 50;

export interface WorkerLimits {
  timeoutMs: number;
  /** How much the process may grow while a file is read. */
  memoryMb: number;
}

export interface Job {
  reader: Reader;
  bytes: Uint8Array;
  options: ImportOptions;
}

const LIMITS: WorkerLimits = { timeoutMs: 30_000, memoryMb: 480 };
const oneAtATime = pLimit(1);

export function importFile(
  bytes: Uint8Array,
  options: ImportOptions,
  limits = LIMITS,
): Promise<ImportResult> {
  return inTurn({ reader: 'checklist', bytes, options }, limits);
}

export function importRegisterFile(
  bytes: Uint8Array,
  options: ImportOptions,
): Promise<RegisterTable | Refusal> {
  return inTurn({ reader: 'register', bytes, options }, LIMITS);
}

export function importOperatorFile(
  bytes: Uint8Array,
  options: ImportOptions,
): Promise<OperatorTable | Refusal> {
  return inTurn({ reader: 'operators', bytes, options }, LIMITS);
}

/**
 * Reads a file in a worker thread, so that syncing tablets never wait for it.
 * Imports run one at a time: one core and one worker's memory are all they can have.
 */
async function inTurn<Result>(job: Job, limits: WorkerLimits): Promise<Result | Refusal> {
  if (job.bytes.length > MAX_FILE_BYTES) return refusal('too-large');
  if (oneAtATime.pendingCount >= MAX_WAITING) return refusal('busy');
  return oneAtATime(() => runWorker<Result>(job, limits));
}

async function runWorker<Result>(job: Job, limits: WorkerLimits): Promise<Result | Refusal> {
  const worker = startWorker(import.meta.url, {
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: 2 * limits.memoryMb },
    stderr: true,
  });
  // The spreadsheet library prints remarks that quote the file, which do not belong in the log.
  worker.stderr.resume();
  // The heap's limit is only a second line. It does not count buffers, and one array that outgrows it
  // ends the whole process. A crafted .xls file can cause either.
  const mostBytes = process.memoryUsage.rss() + limits.memoryMb * 2 ** 20;
  let timer: NodeJS.Timeout | undefined;
  let watch: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Result | Refusal>((resolve, reject) => {
      timer = setTimeout(() => resolve(refusal('too-complex')), limits.timeoutMs);
      watch = setInterval(() => {
        if (process.memoryUsage.rss() > mostBytes) resolve(refusal('too-complex'));
      }, WATCH_MS);
      worker.once('message', resolve);
      worker.on('error', (error: NodeJS.ErrnoException) => {
        if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') resolve(refusal('too-complex'));
        else reject(error);
      });
    });
  } finally {
    clearTimeout(timer);
    clearInterval(watch);
    await worker.terminate();
  }
}
