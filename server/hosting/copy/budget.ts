// What gives way when the automatic copies would outgrow their budget or their disk.
import { HOUR_MS } from '../../../shared/time.ts';
import { budgetBytes, type Dump, dumpsIn, pruneDumps, totalBytes } from '../backup/dumps.ts';
import { bytesOf, type Contents, readContents, SEGMENT_BYTES } from './contents.ts';
import { pruneBases } from './prune.ts';

/** What the stream needs in order to go on while something else is written. */
const STREAM_ROOM_BYTES = 2 * SEGMENT_BYTES;

export interface Need {
  root: string;
  /** The data folder's dumps, which share the budget. */
  localDir: string;
  databaseBytes: number;
  roomLeft(): Promise<number>;
  /** What is about to be written. */
  neededBytes: number;
  nowMs: number;
}

type Survey = Contents & { local: Dump[]; overBytes: number; shortBytes: number };

async function survey(need: Need): Promise<Survey> {
  const [contents, local] = [await readContents(need.root), await dumpsIn(need.localDir)];
  const takenBytes = bytesOf(contents) + totalBytes(local) + STREAM_ROOM_BYTES;
  return {
    ...contents,
    local,
    overBytes: takenBytes - budgetBytes(need.databaseBytes),
    shortBytes: need.neededBytes + STREAM_ROOM_BYTES - (await need.roomLeft()),
  };
}

/** Once a site has moved to DATABASE_URL, dumps go on and its last stream does not. */
function streamingEndedAtMs({ streams, dumps }: Contents): number | undefined {
  const lastStreamedMs = streams.at(-1)?.progress?.atMs ?? Infinity;
  return dumps.find(({ atMs }) => atMs > lastStreamedMs + HOUR_MS)?.atMs;
}

/**
 * Older dumps go first. A base backup that seven days still need goes only if the copy is over its
 * budget as it stands, or the disk is short.
 */
export async function fitBudget(need: Need): Promise<void> {
  const { neededBytes, nowMs } = need;
  let found = await survey(need);
  await pruneBases(found.streams, { overBytes: 0, nowMs, endedAtMs: streamingEndedAtMs(found) });

  found = await survey(need);
  // The newest of these stays, and it must be the copy's own.
  const copiedAtMs = found.dumps.at(-1)?.atMs ?? Infinity;
  const dumps = [...found.local.filter(({ atMs }) => atMs <= copiedAtMs), ...found.dumps];
  await pruneDumps(dumps, found.overBytes + neededBytes, nowMs);

  found = await survey(need);
  if (Math.max(found.overBytes, found.shortBytes) <= 0) return;
  await pruneDumps(found.dumps, found.shortBytes, nowMs);
  found = await survey(need);
  await pruneBases(found.streams, {
    overBytes: Math.max(found.overBytes, found.shortBytes),
    nowMs,
  });
}
