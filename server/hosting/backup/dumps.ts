// The automatic dumps in a folder, and which of them give way when room is short.
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { GB } from '../../../shared/storage/status.ts';
import { DAY_MS } from '../../../shared/time.ts';

const MOST_KEPT = { daily: 14, 'before-migration': 5 };
const DUMP_NAME = /^(daily|before-migration)-([\dTZ-]+)\.dump(\.\w+\.partial)?$/;

export type Series = keyof typeof MOST_KEPT;

export interface Dump {
  path: string;
  series: Series;
  atMs: number;
  bytes: number;
}

/** What all automatic copies may take together. */
export function budgetBytes(databaseBytes: number): number {
  return 4 * databaseBytes + GB;
}

/** Photos are dumped as hex, which compresses to a little more than they were. */
export function dumpBytesAtMost(databaseBytes: number): number {
  return 1.2 * databaseBytes;
}

/** A time for a file's name, which may have no colon on Windows or a share. */
export function stampOf(atMs: number): string {
  return new Date(atMs).toISOString().replaceAll(/:|\.\d+/g, '');
}

export function timeOf(stamp: string): number {
  return Date.parse(stamp.replace(/T(\d\d)(\d\d)/, 'T$1:$2:'));
}

export function totalBytes(files: { bytes: number }[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** For a file that is renamed or pruned while it is being looked at. */
export function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
  return undefined;
}

/** The files of a folder whose names match, in the order of their names. */
export async function filesIn(
  dir: string,
  pattern: RegExp,
): Promise<{ path: string; parts: string[]; bytes: number }[]> {
  const files = [];
  for (const name of ((await readdir(dir).catch(unlessMissing)) ?? []).sort()) {
    const path = join(dir, name);
    const match = pattern.exec(name);
    if (!match) continue;
    const bytes = (await stat(path).catch(unlessMissing))?.size ?? 0;
    files.push({ path, parts: match.slice(1), bytes });
  }
  return files;
}

export async function dumpsIn(dir: string): Promise<Dump[]> {
  return (await filesIn(dir, DUMP_NAME)).flatMap(({ path, bytes, parts }) => {
    const [series, stamp = '', partial] = parts;
    return partial ? [] : { path, bytes, series: series as Series, atMs: timeOf(stamp) };
  });
}

/** Removes what killed dumps left. Call it only while no dump is being written there. */
export async function clearPartialDumps(dir: string): Promise<void> {
  for (const { path, parts } of await filesIn(dir, DUMP_NAME)) {
    if (parts[2]) await rm(path, { force: true });
  }
}

/**
 * Removes the dumps that are too many, and then more until `overBytes` are freed. Gives the bytes
 * that are still over. The newest dump always stays, so no failure or wrong clock removes them all.
 */
export async function pruneDumps(dumps: Dump[], overBytes: number, nowMs: number): Promise<number> {
  // One that a wrong clock dated in the future would otherwise stay the newest for ever.
  const rank = ({ atMs }: Dump): number => (atMs > nowMs + DAY_MS ? -1 : atMs);
  const oldestFirst = dumps.toSorted((a, b) => rank(a) - rank(b));
  const daily = oldestFirst.filter(({ series }) => series === 'daily');
  const beforeMigration = oldestFirst.filter(({ series }) => series !== 'daily');
  const tooMany = [
    ...daily.slice(0, -MOST_KEPT.daily),
    ...beforeMigration.slice(0, -MOST_KEPT['before-migration']),
  ];
  const leastNeededFirst = new Set([
    ...tooMany,
    ...beforeMigration.slice(0, -1),
    ...daily.slice(0, -1),
    ...oldestFirst,
  ]);
  let stillOverBytes = overBytes;
  for (const dump of leastNeededFirst) {
    if (dump === oldestFirst.at(-1) || (stillOverBytes <= 0 && !tooMany.includes(dump))) continue;
    await rm(dump.path, { force: true });
    stillOverBytes -= dump.bytes;
  }
  return stillOverBytes;
}
