import { parentPort, workerData } from 'node:worker_threads';
import type { Job } from './render.ts';

const job: Job = workerData;
parentPort?.postMessage(
  'sheets' in job
    ? await (await import('./workbook.ts')).writeWorkbook(job.sheets)
    : await (await import('./pdf/round-pdf.ts')).writeRoundPdf(job.round),
);
