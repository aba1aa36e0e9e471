import { parentPort, workerData } from 'node:worker_threads';
import type { Job } from './import-file.ts';
import { READERS } from './read-file.ts';

const { reader, bytes, options }: Job = workerData;
parentPort?.postMessage(await READERS[reader](bytes, options));
