// The times that a copy can be restored to, and from which of its files.
import type { CopyStatus } from '../../../shared/storage/status.ts';
import { UserError } from '../../platform/user-error.ts';
import type { Dump } from '../backup/dumps.ts';
import type { Base, Contents, Progress, Stream } from './contents.ts';

/** A stream's progress is noted a little after its WAL arrives, and a dump is named before it begins. */
const SLACK_MS = 5000;

/** A stream that can be restored, from its first base backup to its progress. */
export type Usable = Stream & { progress: Progress; bases: [Base, ...Base[]] };

export type Source = { stream: Usable } | { dump: Dump };

export function usableStreams({ streams }: Contents): Usable[] {
  return streams.filter((stream): stream is Usable => !!stream.progress && stream.bases.length > 0);
}

export function gapsIn(contents: Contents): CopyStatus['gaps'] {
  const streams = usableStreams(contents);
  return streams.flatMap(({ progress }, index) => {
    const toMs = streams[index + 1]?.bases[0].atMs ?? 0;
    return toMs > progress.atMs ? { fromMs: progress.atMs, toMs } : [];
  });
}

export function shownTime(atMs: number): string {
  return new Date(atMs).toISOString().replace(/\.\d+/, '');
}

function describeReach(contents: Contents): string {
  return [
    ...usableStreams(contents).map(
      ({ bases, progress }) =>
        `  any time from ${shownTime(bases[0].atMs)} to ${shownTime(progress.atMs)}`,
    ),
    ...contents.dumps.map(({ atMs, path }) => `  ${shownTime(atMs)}, by restoring ${path}`),
  ].join('\n');
}

/** The newest of all that the copy holds. */
export function newestSource(contents: Contents): Source | undefined {
  const [stream, dump] = [usableStreams(contents).at(-1), contents.dumps.at(-1)];
  if (dump && dump.atMs > (stream?.progress.atMs ?? 0) + SLACK_MS) return { dump };
  return stream && { stream };
}

export function sourceAt(contents: Contents, atMs: number, nowMs: number): Source {
  const streams = usableStreams(contents);
  const stream = streams.findLast(
    ({ bases, progress }) => bases[0].atMs <= atMs && atMs <= progress.atMs + SLACK_MS,
  );
  // Where there is a stream, a dump would give less than was asked for without need.
  const dump = contents.dumps.findLast((each) => each.atMs + SLACK_MS <= atMs);
  const source = streams.length > 0 ? stream && { stream } : dump && { dump };
  if (source && atMs <= nowMs) return source;
  throw new UserError(
    `The copy does not reach ${shownTime(atMs)}. Nothing was changed. In UTC, it reaches:\n${describeReach(contents)}\nWithout --at, a restore takes the newest.`,
  );
}
