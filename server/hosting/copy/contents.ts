// What a copy holds, as its files tell it. Nothing here writes.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { type CopyTest, copyTestSchema } from '../../../shared/storage/status.ts';
import { type Dump, dumpsIn, filesIn, timeOf, totalBytes, unlessMissing } from '../backup/dumps.ts';

/** The copy keeps to a folder of its own, so that nothing else in the place is ever touched. */
export const COPY_FOLDER = 'shiftcheck-copy';
export const OWNER_FILE = 'installation.json';
export const TEST_FILE = 'last-test.json';
export const PROGRESS_FILE = 'progress.json';
export const SEGMENT_BYTES = 16 * 1024 * 1024;

/** A file of WAL. It is first `.partial`, then whole, then compressed. */
export interface Segment {
  path: string;
  name: string;
  number: number;
  suffix: string;
  bytes: number;
}

export interface Base {
  path: string;
  /** By this time the base backup had ended, so it can be rolled forward to any later one. */
  atMs: number;
  /** It needs no WAL before this segment. */
  firstSegment: number;
  bytes: number;
}

const progressSchema = z.object({
  major: z.int(),
  /** About what a base backup takes once it is unpacked. */
  clusterBytes: z.number(),
  /** The stream holds every commit before `atMs`, and whole records up to `lsn`. */
  atMs: z.number(),
  lsn: z.number(),
});
export type Progress = z.infer<typeof progressSchema>;

/** Unbroken WAL of one cluster, with its base backups. A gap or a new cluster begins another. */
export interface Stream {
  dir: string;
  number: number;
  progress: Progress | undefined;
  bases: Base[];
  segments: Segment[];
}

/** Each list has its oldest first. */
export interface Contents {
  streams: Stream[];
  dumps: Dump[];
  test: CopyTest | undefined;
}

/** Undefined if the file is missing or damaged. */
export async function readJson<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined> {
  const text = await readFile(path, 'utf8').catch(unlessMissing);
  try {
    return schema.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}

export function segmentAt(lsn: number): number {
  return Math.floor(lsn / SEGMENT_BYTES);
}

export async function segmentsIn(streamDir: string): Promise<Segment[]> {
  const files = await filesIn(join(streamDir, 'wal'), /^([0-9A-F]{24})(|\.partial|\.gz)$/);
  return files.map(({ path, bytes, parts: [name = '', suffix = ''] }) => {
    const number =
      Number.parseInt(name.slice(8, 16), 16) * 256 + Number.parseInt(name.slice(16), 16);
    return { path, name, number, suffix, bytes };
  });
}

async function readStream(dir: string, number: number): Promise<Stream> {
  // First, so that the WAL which it vouches for is in the list even while more arrives.
  const progress = await readJson(join(dir, PROGRESS_FILE), progressSchema);
  const bases = (await filesIn(dir, /^base-([\dTZ-]+)-(\d+)\.tar\.gz$/))
    .map(({ path, bytes, parts: [stamp = '', segment] }) => ({
      path,
      bytes,
      atMs: timeOf(stamp),
      firstSegment: Number(segment),
    }))
    .sort((a, b) => a.firstSegment - b.firstSegment);
  return { dir, number, progress, bases, segments: await segmentsIn(dir) };
}

export async function readContents(root: string): Promise<Contents> {
  const streams: Stream[] = [];
  for (const { path, parts } of await filesIn(root, /^stream-(\d+)$/)) {
    streams.push(await readStream(path, Number(parts[0])));
  }
  return {
    streams: streams.sort((a, b) => a.number - b.number),
    dumps: await dumpsIn(root),
    test: await readJson(join(root, TEST_FILE), copyTestSchema),
  };
}

export function bytesOf({ streams, dumps }: Contents): number {
  return totalBytes([
    ...dumps,
    ...streams.flatMap(({ bases, segments }) => [...bases, ...segments]),
  ]);
}

/** The WAL that rolls a base backup forward, up to the first segment that is missing. */
export function segmentsAfter({ segments }: Stream, base: Base): Segment[] {
  const unbroken: Segment[] = [];
  for (const segment of segments) {
    if (segment.number === base.firstSegment + unbroken.length) unbroken.push(segment);
  }
  return unbroken;
}
