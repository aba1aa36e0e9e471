// Keeping a copy within its seven days and its budget.
import { rm } from 'node:fs/promises';
import { DAY_MS } from '../../../shared/time.ts';
import { totalBytes } from '../backup/dumps.ts';
import type { Base, Segment, Stream } from './contents.ts';

export const REACH_MS = 7 * DAY_MS;

/** A base backup with the WAL that only it needs. Removing it shortens the reach from the far end. */
interface Span {
  files: (Base | Segment)[];
  /** From then on, the times in it can be reached from something newer. */
  replacedAtMs: number;
}

function spansOf(streams: Stream[], endedAtMs: number): Span[] {
  const all = streams.flatMap((stream) => stream.bases.map((base) => ({ stream, base })));
  return all.map(({ stream, base }, index) => {
    const next = all[index + 1];
    const neededFrom = next?.stream === stream ? next.base.firstSegment : Infinity;
    const segments = stream.segments.filter(
      ({ number }) => number >= base.firstSegment && number < neededFrom,
    );
    return { files: [base, ...segments], replacedAtMs: next?.base.atMs ?? endedAtMs };
  });
}

/**
 * Removes the base backups that seven days no longer need, and then the oldest until `overBytes`
 * are freed. The newest stays, unless nothing streams any more and dumps took over at `endedAtMs`.
 */
export async function pruneBases(
  streams: Stream[],
  {
    overBytes,
    nowMs,
    endedAtMs = Infinity,
  }: { overBytes: number; nowMs: number; endedAtMs?: number },
): Promise<void> {
  let stillOverBytes = overBytes;
  for (const { files, replacedAtMs } of spansOf(streams, endedAtMs)) {
    const expired = replacedAtMs <= nowMs - REACH_MS;
    if (!expired && (stillOverBytes <= 0 || replacedAtMs === Infinity)) return;
    for (const { path } of files) await rm(path, { force: true });
    stillOverBytes -= totalBytes(files);
  }
}

/** Removes the WAL that no base backup needs. The stream being written keeps its end. */
export async function pruneUnusedWal(
  streams: Stream[],
  writingDir: string | undefined,
): Promise<void> {
  for (const { dir, bases, segments } of streams) {
    if (bases.length === 0 && dir !== writingDir) {
      await rm(dir, { recursive: true, force: true });
      continue;
    }
    const neededFrom = bases[0]?.firstSegment ?? (segments.at(-1)?.number ?? 0) - 1;
    for (const { number, path } of segments)
      if (number < neededFrom) await rm(path, { force: true });
  }
}
