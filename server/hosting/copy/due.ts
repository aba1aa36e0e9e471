// When a copy needs a new base backup, a dump or a test.
import { DAY_MS, HOUR_MS } from '../../../shared/time.ts';
import { stampOf, totalBytes } from '../backup/dumps.ts';
import { type Contents, type Stream, segmentAt, segmentsAfter } from './contents.ts';
import { REACH_MS } from './prune.ts';

const TEST_AGAIN_MS = { restored: 7 * DAY_MS, read: 7 * DAY_MS, failed: DAY_MS, no_room: HOUR_MS };

/** Either way round, so that a date from a wrong clock cannot put work off for ever. */
function isOlder(atMs: number, thanMs: number, nowMs: number): boolean {
  return Math.abs(nowMs - atMs) >= thanMs;
}

/** What was made before a test that failed may be what is damaged. */
function isSuspect({ test }: Contents, atMs: number): boolean {
  return test?.outcome === 'failed' && atMs < Math.floor(test.atMs / 1000) * 1000;
}

export function isBaseDue(
  contents: Contents,
  stream: Stream,
  databaseBytes: number,
  nowMs: number,
): boolean {
  const base = stream.bases.at(-1);
  if (!base) return true;
  const wal = segmentsAfter(stream, base);
  const hasGap = base.firstSegment + wal.length < segmentAt((stream.progress?.lsn ?? 0) - 1) + 1;
  // Only a newer base backup lets WAL go, and this much still leaves the budget room for one.
  const isLong = totalBytes(wal) > databaseBytes / 2 + 400e6;
  return hasGap || isLong || isOlder(base.atMs, REACH_MS, nowMs) || isSuspect(contents, base.atMs);
}

export function isDumpDue(contents: Contents, nowMs: number): boolean {
  const dayOf = (atMs: number): string => stampOf(atMs).slice(0, 10);
  const todays = contents.dumps.findLast(({ atMs }) => dayOf(atMs) === dayOf(nowMs));
  return !todays || isSuspect(contents, todays.atMs);
}

export function isTestDue({ test }: Contents, nowMs: number): boolean {
  return !test || isOlder(test.atMs, TEST_AGAIN_MS[test.outcome], nowMs);
}
