import { parentPort, workerData } from 'node:worker_threads';
import { type ImportOptions, readFile } from './read-file.ts';

const { bytes, options }: { bytes: Uint8Array; options: ImportOptions } = workerData;
parentPort?.postMessage(await readFile(bytes, options));
